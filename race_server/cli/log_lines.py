"""The server's log, on standard error: sentences for a terminal, else one JSON object a line."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

# Tokens, holds and secret links are long runs of hex, and an exception's message may quote one.
_SECRET = re.compile(r"[0-9a-f]{16,}|(?<=://)[^\s/]+(?=@)|(?<=password=)[^\s&]+")
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def start_logging() -> None:
    at_terminal = sys.stderr.isatty()
    handler = logging.StreamHandler()
    handler.setFormatter(Sentences() if at_terminal else JsonLines())
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("race_server").setLevel(logging.WARNING if at_terminal else logging.INFO)
    logging.captureWarnings(True)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "pid": record.process,
            "logger": record.name,
            "message": _without_secrets(record.getMessage()),
            **_details(record),
        }
        if record.exc_info:
            line["exception"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(line)


class Sentences(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        details = "".join(f" {name}={value}" for name, value in _details(record).items())
        lines = [f"{self.formatTime(record)} {record.levelname} {record.getMessage()}{details}"]
        if record.exc_info:
            # Indented, so that a line break in an exception's message cannot forge an entry.
            lines += [f"  {line}" for line in self.formatException(record.exc_info).split("\n")]
        return "\n".join(_printable(_without_secrets(line)) for line in lines)


def _details(record: logging.LogRecord) -> dict[str, int | str]:
    return {
        name: value if isinstance(value, int) else _without_secrets(str(value))
        for name, value in vars(record).items()
        if name not in _STANDARD
    }


def _without_secrets(text: str) -> str:
    return _SECRET.sub("[hidden]", text)


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
