"""Stores what each profile's shopper has said, in SQLite."""

import os
import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from protocol.errors import BadInput
from protocol.jsontext import dumps, loads_as

from ..dialogue.state import Preference

REPEATS = 2
"""A preference is kept once it has come up in this many sessions."""
MAX_PER_PROFILE = 100

_APPLICATION_ID = 0x66666D31
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
CREATE TABLE IF NOT EXISTS said (profile BLOB, value BLOB, preference BLOB, sessions INT, UNIQUE (profile, value));
"""


class Profiles:
    """With no path, nothing outlives the process. Raises `BadInput` for a file that is not such a store."""

    def __init__(self, path: Path | None) -> None:
        try:
            if path is not None:
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            self._database = sqlite3.connect(path or ":memory:", check_same_thread=False)
            marked = "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
            mark, tables = self._database.execute(marked).fetchone()
            if tables and mark != _APPLICATION_ID:
                raise sqlite3.DatabaseError("it is another program's database")
            self._database.executescript(f"PRAGMA secure_delete = ON; {_SCHEMA}")
        except (OSError, ValueError, sqlite3.Error) as error:
            raise BadInput(f"{path}: cannot keep profiles here ({error}). Give memory another path.") from None

    def read(self, profile: str) -> list[tuple[Preference, int]]:
        """Each preference, newest first, with the number of sessions that it came up in."""
        query = "SELECT preference, sessions FROM said WHERE profile = ? ORDER BY rowid DESC"
        rows = self._database.execute(query, [dumps(profile)])
        return [(loads_as(preference, Preference), sessions) for preference, sessions in rows]

    def note(self, profile: str, preference: Preference, sessions: int) -> None:
        """Add to a preference's count. Wanting a value once rejected, or the reverse, starts the count again."""
        known = {(value_of(each), each.status): count for each, count in self.read(profile)}
        sessions += known.get((value_of(preference), preference.status), 0)
        # Ids of wishes and rows belong to one catalog, and the store may outlive it.
        plain = replace(preference, turn=0, wish=None, like=None, naming=False)
        with self._database:
            row = dumps(profile), value_of(preference), dumps(plain), min(sessions, REPEATS)
            self._database.execute("INSERT OR REPLACE INTO said VALUES (?, ?, ?, ?)", row)
            self._database.execute(
                "DELETE FROM said WHERE rowid IN"
                " (SELECT rowid FROM said WHERE profile = ? ORDER BY sessions DESC, rowid DESC LIMIT -1 OFFSET ?)",
                [dumps(profile), MAX_PER_PROFILE],
            )

    def delete(self, profile: str, preferences: Iterable[Preference]) -> None:
        """The file's bytes are overwritten too."""
        with self._database:
            rows = [(dumps(profile), value_of(each)) for each in preferences]
            self._database.executemany("DELETE FROM said WHERE profile = ? AND value = ?", rows)


def value_of(preference: Preference) -> bytes:
    """What two statements of one value share, whether they want it or reject it."""
    return dumps([preference.terms, preference.part])
