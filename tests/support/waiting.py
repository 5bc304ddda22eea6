"""Tests wait for conditions, with a limit that only a real fault reaches."""

import asyncio
import inspect
import time

PATIENCE_S = 45
_POLL_S = 0.02


async def until(condition, timeout=PATIENCE_S):
    """The first true value of `condition()`, which may be a coroutine function."""
    deadline = time.monotonic() + timeout
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        _give_up_after(deadline, condition)
        await asyncio.sleep(_POLL_S)


def block_until(condition, timeout=PATIENCE_S):
    """`until` for code with no event loop."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        _give_up_after(deadline, condition)
        time.sleep(_POLL_S)
    return value


def _give_up_after(deadline, condition):
    if time.monotonic() > deadline:
        raise AssertionError(f"never came true: {condition}")
