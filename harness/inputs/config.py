"""Reads `footfall.toml`."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec

from harness.inputs import limits
from harness.inputs.refusal import Flaw, refusal, shown, suggestion
from harness.inputs.textfile import TextFile
from protocol.errors import BadInput

_BACKSLASH = "In double quotes a backslash starts an escape. Write a Windows path in single quotes: 'data\\new.csv'."
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_ESCAPED = re.compile("[\b\t\n\f\r]")
_LONGEST_LINE = 10_000
_TYPE_NAMES = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def read_config(path: str | Path, kind: type[msgspec.Struct]) -> dict[str, Any]:
    """The fields of `kind` that the file sets, by their Python names and as their types.

    Keys may have dashes or underscores and any letter case, and one value may stand for a list of one.
    Paths are returned as written. Raises `BadInput`.
    """
    file = TextFile(path)
    text = file.text(limit=limits.MAX_CONFIG, remedy="Check that this is the settings file.")
    lines = re.split(r"\r\n?|\n", text)
    fields = {_plain(name): field for field in msgspec.structs.fields(kind) for name in (field.name, field.encode_name)}
    values: dict[str, Any] = {}
    for key, value in _parsed(file.path, lines).items():
        try:
            field = fields.get(_plain(key))
            if field is None:
                raise _unknown(key, value, list(fields))
            if field.name in values:
                raise Flaw(f"{shown(key)} is set twice", "Keep one of the two.")
            values[field.name] = _converted(key, value, field.type)
        except Flaw as flaw:
            raise flaw.at(file.path, _line_of(key, lines)) from None
    return values


def _plain(key: str) -> str:
    return key.lower().replace("_", "-").strip("- ")


def _parsed(path: Path, lines: list[str]) -> dict[str, Any]:
    for number, line in enumerate(lines, 1):
        # The parser's cost is quadratic in the parts of a dotted key.
        if len(line) > _LONGEST_LINE or line.partition("=")[0].partition("#")[0].count(".") > limits.MAX_NESTING:
            raise refusal(path, number, "the line is too long or too deeply nested", "Shorten it or split it.")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(path, lines, str(error)) from None
    except (RecursionError, ValueError):
        raise refusal(path, None, "a value is too long or too deeply nested", "Simplify it.") from None


def _syntax_error(path: Path, lines: list[str], message: str) -> BadInput:
    position = _POSITION.search(message)
    last = max((number for number, line in enumerate(lines, 1) if line.strip()), default=1)
    number = int(position[1]) if position and position[1] else last
    line = lines[number - 1].strip()
    if re.search("[“”„‘’]", line):
        remedy = 'Replace the curly quotes with straight ones (").'
    elif "\xa0" in lines[number - 1]:
        remedy = "Replace the no-break space with an ordinary one."
    elif "\\" in line and '"' in line:
        remedy = _BACKSLASH
    elif message.startswith(("Cannot overwrite", "Cannot declare")):
        remedy = "This key is set twice. Keep one, or write a list: key = [..., ...]."
    else:
        remedy = 'Write each setting as key = value: text in "quotes", numbers as 0.5, true and false in lower case.'
    return refusal(path, number, f"{shown(line)} is not valid TOML ({_POSITION.sub('', message)})", remedy)


def _unknown(key: str, value: object, known: list[str]) -> Flaw:
    hint = suggestion(_plain(key), known)
    if isinstance(value, dict) and not hint:
        return Flaw(f"unknown section {shown(key)}", "Settings stand at the top of the file: remove that heading.")
    return Flaw(f"unknown key {shown(key)}", f"{hint}The keys are {', '.join(sorted(known))}.")


def _converted(key: str, value: Any, kind: Any) -> Any:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, str) and _ESCAPED.search(item):
            raise Flaw(f"{key} holds a control character: {shown(item)}", _BACKSLASH)
    readings = [value, str(value)] if type(value) is int else [value]
    complaints = []
    for reading in readings + [[reading] for reading in readings]:
        try:
            converted = msgspec.convert(reading, kind, strict=False, dec_hook=_as_path)
        except msgspec.ValidationError as error:
            complaints.append(str(error))
            continue
        if converted != converted:
            raise Flaw(f"{key} is not a number", "Write a number, or remove the line.")
        return converted
    complaint = complaints[len(readings)] if complaints[0].startswith("Expected `array") else complaints[0]
    raise Flaw(f"{key} cannot be {shown(value)}", _in_words(complaint, kind))


def _as_path(kind: type, value: object) -> Path:
    if kind is Path and isinstance(value, str):
        return Path(value)
    raise TypeError("Expected `str`")


def _in_words(complaint: str, kind: Any) -> str:
    """A complaint of msgspec's, as a remedy."""
    if choices := _choices(kind):
        return f"It must be one of {', '.join(map(str, choices))}."
    if expected := re.match(r"Expected `([^`]+)`([^,`]*?)(?:,| - |$)", complaint):
        names = [_TYPE_NAMES.get(name, name) for name in expected[1].split(" | ") if name != "null"]
        return f"It must be {' or '.join(names)}{expected[2]}."
    return f"{complaint}."


def _choices(kind: Any) -> list[object]:
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [choice for part in get_args(kind) for choice in _choices(part)]


def _line_of(key: str, lines: list[str]) -> int | None:
    setting = re.compile(rf"""[\s\[]*["']?{re.escape(key)}["']?\s*[=.\]]""")
    return next((number for number, line in enumerate(lines, 1) if setting.match(line)), None)
