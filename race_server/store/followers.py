"""Calling followers, so that one that fails costs the store and the others nothing."""

import logging
from collections.abc import Callable
from typing import TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_logger = logging.getLogger(__name__)


def notify(method: Callable[[*_Arguments], None], *arguments: *_Arguments) -> None:
    try:
        method(*arguments)
    except Exception:
        _logger.exception("a log's follower failed")
