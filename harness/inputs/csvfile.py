"""CSV and TSV as spreadsheets save them: any of four delimiters, with titles above the header and empty rows."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from harness.inputs import limits
from harness.inputs.jsonfile import Record
from harness.inputs.refusal import refusal, shown
from harness.inputs.table import Table
from harness.inputs.textfile import TextFile
from protocol.errors import BadInput

_DELIMITERS = ",;\t|"
_HEADER_SEARCH = 50
_HEADER_LENGTH = 20_000


class _Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]


def csv_table(file: TextFile, fitness: Callable[[list[str]], int]) -> Table:
    """The header is the early line, split at the delimiter, whose cells have the highest `fitness`."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_LINE))
    header = _header(file, fitness)
    names = _distinct([cell.strip() for cell in header.cells])
    return Table([name for name in names if name], header.line, lambda _: _records(file, header, names))


def _header(file: TextFile, fitness: Callable[[list[str]], int]) -> _Header:
    candidates = [_Header(1, ",", [])]
    for number, line in islice(file.lines(), _HEADER_SEARCH):
        start = line[:_HEADER_LENGTH].decode(errors="ignore")
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([start], delimiter=delimiter, skipinitialspace=True))
            candidates.append(_Header(number, delimiter, cells))
    best = max(candidates, key=lambda header: fitness(header.cells))
    if not fitness(best.cells):
        best = max(candidates, key=lambda header: sum(bool(cell.strip()) for cell in header.cells) > 2)
    # Read again in full, since a name in quotes may span lines and the line may start with empty cells.
    _, cells = next(_rows(file, best, quoted=True), (1, []))
    if len(cells) > limits.MAX_COLUMNS:
        raise refusal(file.path, best.line, f"there are more than {limits.MAX_COLUMNS:,} columns", "Remove some.")
    return best._replace(cells=cells)


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return distinct


def _records(file: TextFile, header: _Header, names: list[str]) -> Iterator[Record]:
    for number, cells in _rows(file, header, quoted=not _is_bare_tsv(file, header)):
        if cells == header.cells or not any(map(str.strip, cells)):
            continue
        if extra := next((cell for cell in cells[len(names) :] if cell.strip()), None):
            problem = f"the row has {len(cells)} cells and the header {len(names)}; {shown(extra)} has no column"
            raise refusal(file.path, number, problem, f'Put "quotes" around any value that holds {header.delimiter!r}.')
        yield Record(number, dict(zip(names, cells, strict=False)))


def _is_bare_tsv(file: TextFile, header: _Header) -> bool:
    """Merchant feeds quote nothing, so a title may start with a quotation mark that is only text."""
    if header.delimiter != "\t":
        return False
    try:
        for _ in _rows(file, header, quoted=True):
            pass
    except BadInput:
        return all(len(cells) in (0, len(header.cells)) for _, cells in _rows(file, header, quoted=False))
    return False


def _rows(file: TextFile, header: _Header, *, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row from the header on, with the line that it starts on."""
    lines = (line for _, block in file.blocks() for line in io.StringIO(block.decode(), newline=None))
    reader = csv.reader(
        islice(lines, header.line - 1, None),
        delimiter=header.delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = header.line
    try:
        for cells in reader:
            yield number, cells
            number = header.line + reader.line_num
    except csv.Error as error:
        remedy = 'Close the quotes around the value, and write a quotation mark inside it twice: "5"" heel".'
        raise refusal(file.path, number, f"a quoted value is broken ({error})", remedy) from None
