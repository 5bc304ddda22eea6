import json
import logging
import sys

import pytest

from race_server.cli.log_lines import JsonLines, Sentences

SECRET = "5f" * 20
HOSTILE = 'Ann\n2030-01-01 ERROR forged\r\x1b[2J\u202e", "level": "%s'


def failure(text):
    """A record that quotes the text everywhere that it can."""
    try:
        raise ValueError(text)
    except ValueError:
        fields = {"msg": "met %s", "args": (text,), "exc_info": sys.exc_info(), "reason": text}
        return logging.makeLogRecord({"levelname": "ERROR", **fields})


@pytest.mark.parametrize("formatter", [JsonLines(), Sentences()])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"token 0123456789abcdef.{SECRET}", SECRET),
        (f"b'\\xd9{SECRET}'", SECRET),
        ("redis://:hunter2@host:6379", "hunter2"),
        ("redis+sentinel://host/race?sentinel_password=hunter2&db=1", "hunter2"),
    ],
)
def test_a_secret_that_an_error_quotes_is_hidden(formatter, text, secret):
    written = formatter.format(failure(text))
    assert secret not in written
    assert "ValueError" in written


def test_a_users_text_stays_one_value_of_one_json_line():
    line = JsonLines().format(failure(HOSTILE))
    assert line.isascii()
    assert line.isprintable()
    entry = json.loads(line)
    assert (entry["level"], entry["message"], entry["reason"]) == (
        "error",
        f"met {HOSTILE}",
        HOSTILE,
    )


def test_a_users_text_cannot_forge_an_entry_or_steer_a_terminal():
    first, *rest = Sentences().format(failure(HOSTILE)).split("\n")
    assert all(line.isprintable() for line in [first, *rest])
    assert all(line.startswith("  ") for line in rest)
