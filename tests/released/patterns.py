"""Recorded JSON as a pattern. A later release may add fields, and change none.

`"$name"` stands for one id or code throughout, `"<int>"` or `"<str>"` for any value of that type,
and `"<any>"` for anything.
"""

import re

ANY = "<any>"
UNPROMISED = frozenset({"about", "build", "can", "message", "problems", "title", "warnings"})
"""Prose, which may be reworded, and what is expected to grow."""

_DRAWN = frozenset(
    {"challenge", "entrant", "hold", "player", "race", "secret", "token", "tournament"}
)
_CHANCY = re.compile(r"now|at|.*_at|.*_ms|commitment|salt|version")


def mismatch(pattern, value, names, path=""):
    """Where the value departs from the pattern, or None. Adds to `names` what it learns."""
    if isinstance(pattern, dict) and isinstance(value, dict):
        pairs = [(key, pattern[key], value.get(key, ...)) for key in pattern]
    elif isinstance(pattern, list) and isinstance(value, list) and len(pattern) == len(value):
        pairs = zip(range(len(value)), pattern, value, strict=True)
    else:
        if isinstance(pattern, str) and pattern.startswith("$") and isinstance(value, str):
            pattern = names.setdefault(pattern, value)
        same = type(pattern) is type(value) and pattern == value
        if same or pattern == f"<{type(value).__name__}>" or (pattern == ANY and value is not ...):
            return None
        return f"{path}: {pattern!r} has become {'missing' if value is ... else repr(value)}"
    found = (mismatch(wanted, given, names, f"{path}/{key}") for key, wanted, given in pairs)
    return next(filter(None, found), None)


def filled_in(pattern, names):
    if isinstance(pattern, dict):
        return {key: filled_in(each, names) for key, each in pattern.items()}
    if isinstance(pattern, list):
        return [filled_in(each, names) for each in pattern]
    return names.get(pattern, pattern)


def pattern_of(value, names, key=""):
    """What any run would give. `names` gains a `$name` for each id or code, by its value."""
    if isinstance(value, dict):
        return {k: pattern_of(each, names, k) for k, each in value.items() if k not in UNPROMISED}
    if isinstance(value, list):
        return [pattern_of(each, names, key) for each in value]
    if value is not None and (_CHANCY.fullmatch(key) or (key == "id" and isinstance(value, str))):
        return f"<{type(value).__name__}>"
    if key in _DRAWN and isinstance(value, str):
        names.setdefault(value, f"${key}{len(names) + 1}")
    return names.get(value, value)


def common_to(first, *others):
    """The pattern of what several values agree on."""
    if all(isinstance(each, dict) for each in (first, *others)):
        shared = [k for k in first if k not in UNPROMISED and all(k in each for each in others)]
        return {key: common_to(first[key], *(each[key] for each in others)) for key in shared}
    if isinstance(first, list) and all(type(e) is list and len(e) == len(first) for e in others):
        return [common_to(*items) for items in zip(first, *others, strict=True)]
    return first if all(each == first for each in others) else ANY
