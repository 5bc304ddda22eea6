"""Well-typed requests of every type, mixing values that mean something with hostile ones."""

from msgspec import inspect

from race_server.games.catalog import GAMES
from race_server.tournaments.formats.catalog import FORMATS
from tests.fuzz.hostile import INTEGERS, TEXTS, damaged

MEANINGFUL = {
    **dict.fromkeys(("game", "games"), tuple(GAMES)),
    **dict.fromkeys(("name", "names", "text", "reason"), ("Ann", "Bo", "Name,Club\nCy,North")),
    "format": list(FORMATS),
    "boards": ["open", "hidden"],
    "entry": ["open", "listed", "invited"],
    "seeding": ["list", "random", "rating"],
    "difficulty": ["easy"],
    "deal": ["1", "352"],
    "key": ["k"],
}


def invent(random, kind, known):
    """The fields of a request. `known` gives, by field, values that exist on the server."""
    fields = _value(random, inspect.type_info(kind), "", MEANINGFUL | known)
    del fields["id"]
    return fields


def spoilings(kind):
    """Each field of a request with each hostile value of its type."""
    for field in inspect.type_info(kind).fields:
        if field.name != "id":
            yield from ({field.name: value} for value in _extremes(field.type))


def _extremes(kind):
    match kind:
        case inspect.UnionType():
            return [value for each in kind.types for value in _extremes(each)]
        case inspect.VarTupleType():
            items = _extremes(kind.item_type)
            return [[], *([item] * length for item in items for length in (1, 2, 3))]
        case inspect.StrType():
            return TEXTS
        case inspect.IntType():
            return INTEGERS
    return []


def _value(random, kind, name, known):
    match kind:
        case inspect.StructType():
            share = 2 / max(3, len(kind.fields))
            return {
                field.name: _value(random, field.type, field.name, known)
                for field in kind.fields
                if field.required or field.name in ("format", "games") or random.random() < share
            }
        case inspect.UnionType():
            return _value(random, random.choice((*kind.types, kind.types[0])), name, known)
        case inspect.VarTupleType():
            length = min(random.choice((0, 1, 1, 1, 2, 2, 2, 3, 70)), kind.max_length or 70)
            return [_value(random, kind.item_type, name, known) for _ in range(length)]
        case inspect.StrType() if name in known and random.random() < 0.9:
            return random.choice(known[name])
        case inspect.StrType():
            return random.choice(TEXTS)[: kind.max_length]
        case inspect.IntType() if name == "n" and random.random() < 0.7:
            return 1
        case inspect.IntType():
            return random.choice(INTEGERS) if random.random() < 0.5 else random.randint(0, 4)
        case inspect.BoolType():
            return random.random() < 0.5
        case inspect.BytesType():
            return damaged(random, b"Name;Club\r\nAnn;North\r\n")
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.NoneType():
            return None
    raise AssertionError(f"teach the fuzzer to invent a {kind}")
