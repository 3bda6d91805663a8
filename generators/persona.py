"""A persona: an ordered list of named edits to the official customer, chosen by name or read from a file."""

import os
from collections.abc import Iterable
from functools import cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from generators.dialogue.digest import speech_digest
from generators.dialogue.edits import Edit, Stage
from protocol.errors import BadInput

OFFICIAL = "official"
BUILT_IN = (
    OFFICIAL,
    "reworded",
    "natural",
    "typos",
    "terse",
    "chatty",
    "reticent",
    "fickle",
    "negating",
    "mistaken",
    "impatient",
    "odd",
)
MAX_FILE_BYTES = 64 * 2**20

_READERS = {".json": "recorded", ".json:frames": "recorded", ".py": "custom", ".toml": "llm"}


class _Part(NamedTuple):
    """One persona of a combination. A file's text travels with it, to machines that lack the file."""

    module: str
    name: str = ""
    text: str = ""


class Persona:
    """Made by `load_persona`. Can be pickled."""

    def __init__(self, name: str, parts: tuple[_Part, ...], kept: frozenset[str] | None = None) -> None:
        self.name = name
        self.kept = kept
        """The keys of the edits that may apply, or None for all."""
        self.in_character = bool(parts)
        """False for `official`."""
        self._parts = parts
        self.act_edits, self.text_edits = _edits(parts)

    def __reduce__(self) -> tuple[object, ...]:
        return Persona, (self.name, self._parts, self.kept)

    def __repr__(self) -> str:
        return f"Persona({self.name!r})"

    @cached_property
    def digest(self) -> str:
        """SHA256 of the rules, the customer, and this persona's own code and files. No path is part of it."""
        texts = [part.module for part in self._parts]
        for part in self._parts:
            if part.name:
                texts.append(import_module(part.module).fingerprint(part.name, part.text))
        if self.kept is not None:
            texts += ["only", *sorted(self.kept)]
        return speech_digest(["generators.customer", *(part.module for part in self._parts)], texts)

    def only(self, keys: Iterable[str]) -> "Persona":
        """The same persona, applying only these keys of `Customer.edits`. With none it speaks as `official`."""
        return Persona(self.name, self._parts, frozenset(keys))


def load_persona(name: str) -> Persona:
    """A built-in persona, a `.py`, `.json` or `.toml` file, or several joined by `+`. Raises `BadInput`."""
    names = list(dict.fromkeys(_split(name)))
    built_in = [_Part(f"generators.personas.{known}") for known in BUILT_IN[1:] if known in names]
    return Persona(name, (*built_in, *(_read(part) for part in names if part not in BUILT_IN)))


def _split(name: str) -> list[str]:
    """The parts between `+` signs, except where a `+` belongs to the path of a file."""
    pieces = name.split("+")
    names = []
    while pieces:
        ends = (end for end in range(len(pieces), 1, -1) if os.path.isfile(_path("+".join(pieces[:end]))))
        end = next(ends, 1)
        names.append("+".join(pieces[:end]).strip())
        del pieces[:end]
    return names


def _path(name: str) -> str:
    return os.path.expanduser(name.removesuffix(":frames"))


def _read(name: str) -> _Part:
    reader = next((module for ending, module in _READERS.items() if name.lower().endswith(ending)), None)
    if reader is None:
        raise BadInput(
            f"unknown persona {name!r}. The known ones are {', '.join(BUILT_IN)}.\n"
            "Join several with +, or name a file: persona.py, wordings.json, wordings.json:frames or voice.toml."
        )
    path = Path(_path(name))
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"{path}: a persona file may hold at most {MAX_FILE_BYTES >> 20} MiB. Split it.")
        return _Part(f"generators.personas.{reader}", name, path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path}: cannot read the persona file ({error.strerror}). Check the path.") from None
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}, byte {error.start}: not UTF-8. Save the persona file as UTF-8.") from None


@lru_cache(maxsize=64)
def _edits(parts: tuple[_Part, ...]) -> tuple[tuple[Edit, ...], tuple[Edit, ...]]:
    """The edits to acts and those to text, each by stage. One that two personas share is made once."""
    named: dict[str, Edit] = {}
    for part in parts:
        module = import_module(part.module)
        for edit in module.edits_from(part.name, part.text) if part.name else module.EDITS:
            name = edit.name
            while named.setdefault(name, edit._replace(name=name)).change is not edit.change:
                name += "'"
    edits = sorted(named.values(), key=lambda edit: edit.stage)
    return tuple(e for e in edits if e.stage < Stage.EXPAND), tuple(e for e in edits if e.stage >= Stage.EXPAND)
