"""Values that have broken parsers, and a way to damage any bytes."""

INTEGERS = [
    *(0, 1, 2, 3, 4, 5, 8, 16, 51, 60, 64, 65, 100, 255, 2048, 7200, 86_400, -1, -2, -52),
    *(2**31, 2**32, 2**53 + 1, 2**63 - 1, 2**63, 2**64 - 1, -(2**31), -(2**63)),
]
TEXTS = [
    *("", " ", "\0", "a\0b", "\r\nSet-Cookie: a=b", "\t\n", "\u202eabc", "\u200b", "\ufeff"),
    *("<script>alert(1)</script>", '"><img src=x>', "=1+1", "'; DROP TABLE logs; --", "%s%n{0}"),
    *("*", "{bd}", "a:b", "a b", ".", "..", "../../x", "\\", "%", "%00", "%ff", "ß" * 6, "İ", "ǆ"),
    *("0", "-1", "1", "007", "1e9", "1_0", "²", "١٢٣", "9" * 20, "9" * 21, "9" * 5000, "nan"),
    *("2026-02-30", "0001-01-01", "9999-12-31", "2026-W01-1", "20260101", "2026-01-01T00:00"),
    *("e" + "\u0301" * 150, "👩‍👩‍👧" * 30, "\U0010ffff", "\ufdfa" * 32, "x" * 200, "x" * 201),
]
_MARKS = [bytes([mark]) for mark in b"\x00\x7f\x80\x91\xc0\xc1\xd4\xd6\xff\"',;\t\r\n|<\\"]
_CLAIMS = [
    *(mark + b"\xff\xff\xff\xff" for mark in (b"\xdd", b"\xdf", b"\xdb", b"\xc6", b"\xc9")),
    b"\xc7\x0c\xff" + b"\x00" * 4 + b"\x7f" + b"\xff" * 7,
    b"\xd7\xff" + b"\xff" * 8,
    *(b"\x81\x90\xc0", b"\x81\x80\xc0", b"\xcb" + b"\xff" * 8, b"\xa3\xed\xa0\x80"),
    *(b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"PK\x03\x04", b"sep=;\n"),
]
SPLINTERS = _MARKS + _CLAIMS


def damaged(random, data):
    data = bytearray(data)
    for _ in range(random.choice((1, 1, 1, 2, 3, 8))):
        at = random.randint(0, len(data))
        span = slice(at, at + random.choice((0, 1, 1, 2, 8)))
        data[span] = random.choice(
            (
                b"",
                random.randbytes(random.randint(1, 4)),
                random.choice(SPLINTERS),
                random.choice(SPLINTERS),
                data[span] * random.choice((2, 70, 2000)),
            )
        )[:20_000]
    return bytes(data[: random.randint(0, len(data))] if random.random() < 0.1 else data)
