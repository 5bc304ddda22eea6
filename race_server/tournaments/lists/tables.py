"""From a list's text to rows of cells, whichever separator it uses, if any."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from race_server.tournaments.lists.headings import heading_of, is_surely_heading
from race_server.wire.errors import Refusal

_SEPARATORS = "\t;,|"
_HEADING_WITHIN = 25
_EXCEL_HINT = re.compile(r'\A\s*"?sep=(.)"?[^\S\n]*[,;\t]*$', re.MULTILINE | re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    heading: Row | None
    rows: list[Row]
    """Those below the heading that are not blank."""
    above: list[Row]


def read_table(text: str) -> Table:
    text = _CODE_FENCE.sub("", _LINE_END.sub("\n", text.replace("\ufeff", "")))
    separators = _SEPARATORS
    if hint := _EXCEL_HINT.match(text):
        separators, text = hint[1], text[hint.end() :]
    splits = [_split(text, separator) for separator in separators if separator in text]
    headed = [table for rows in splits if (table := _under_heading(rows))]
    if headed:
        return max(headed, key=lambda table: table.heading.filled if table.heading else 0)
    for rows in splits:
        if _is_grid(rows):
            return Table(None, rows, [])
    return _one_column(text)


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal("bad_option", f"Line {line} cannot be read: {error}.") from None
    return [row for row in rows if row.filled]


def _under_heading(rows: list[Row]) -> Table | None:
    """A heading has two or more cells, one of which says that it holds names."""
    first = rows[:_HEADING_WITHIN]
    for index, row in enumerate(first):
        below = first[index + 1 :]
        is_widest = row.filled >= max((other.filled for other in below), default=0)
        sure = any(is_surely_heading(cell) for cell in row.cells)
        kinds = {heading_of(cell) for cell in row.cells if cell.casefold() != "nick"} - {None}
        fits = not below or 2 * sum(len(other.cells) > 1 for other in below) >= len(below)
        if row.filled > 1 and kinds and fits and (sure or is_widest or len(kinds) > 1):
            return Table(row, rows[index + 1 :], rows[:index])
    return None


def _is_grid(rows: list[Row]) -> bool:
    """Most rows have the same two or more cells, so the separator is no part of a name."""
    widths = Counter(len(row.cells) for row in rows)
    width, count = widths.most_common(1)[0] if rows else (0, 0)
    return width > 1 and 2 * count > len(rows) and any(row.filled > 1 for row in rows)


def _one_column(text: str) -> Table:
    lines = (Row(line, [_unquoted(cell)]) for line, cell in enumerate(text.split("\n"), start=1))
    rows = [row for row in lines if row.filled]
    for index, row in enumerate(rows[:_HEADING_WITHIN]):
        if is_surely_heading(row.cells[0]):
            return Table(row, rows[index + 1 :], rows[:index])
    return Table(None, rows, [])


def _unquoted(line: str) -> str:
    cell = line.strip().strip(_SEPARATORS).strip()
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell
