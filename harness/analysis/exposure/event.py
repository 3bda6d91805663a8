"""One event of the ledger, and its file.

A file's name ends in a digest of its content. So two branches never write the same name, and any damage shows. The
digest is of the parsed values, since checkouts and formatters change line endings, indents and the order of keys.
"""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

import msgspec

from protocol.errors import BadInput
from protocol.jsontext import dumps, loads

FORMAT = 1

_DIGEST_LENGTH = 16


class Sketch(msgspec.Struct, frozen=True):
    """A few targets of one group of sessions, those with the lowest id digests: enough to know the data again."""

    targets: int
    ids: bytes
    families: bytes


class Event(msgspec.Struct, frozen=True):
    """Something that exposed targets, or that happened to a confirmation."""

    format: int
    at: str
    purpose: str
    agent: str
    run_id: str
    after: tuple[str, ...]
    """The digests of the latest events known when this one was written. They show if one is left out of a commit."""
    details: dict[str, Any]
    groups: tuple[Sketch, ...]
    new_ids: bytes
    new_families: bytes


def write_event(folder: Path, event: Event) -> Path:
    """Write the event whole or not at all."""
    content = dumps(event) + b"\n"
    path = folder / f"{re.sub('[-:]', '', event.at)}-{event.purpose}-{_digest(loads(content))}.json"
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise BadInput(
            f"cannot write to the exposure ledger {folder}: {error.strerror}. "
            "Nothing is played off the record, so make that folder writable."
        ) from None
    return path


def read_event(path: Path) -> tuple[str, Event]:
    """The event's digest and the event. Raises `BadInput` if the file is damaged or of a newer format."""
    try:
        fields = loads(path.read_bytes())
        is_newer = fields["format"] > FORMAT
        if not is_newer and (digest := _digest(fields)) in path.name:
            return digest, msgspec.convert(fields, Event)
    except OSError as error:
        raise BadInput(f"cannot read the ledger event {path}: {error.strerror}.") from None
    except (ValueError, RecursionError, LookupError, TypeError):
        is_newer = False
    if is_newer:
        raise BadInput(f"{path} was written by a newer footfall. Upgrade footfall to use this ledger.")
    raise BadInput(
        f"{path} is not the ledger event that its name promises, so what has been seen cannot be told.\n"
        "Restore the file from git. If no good copy exists, or it is no event, move it out of the ledger."
    )


def _digest(fields: object) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:_DIGEST_LENGTH]
