"""What git will do with the ledger. Outside a repository, or without git, there is nothing to tell."""

import subprocess
from pathlib import Path

_EXAMPLE_EVENT = "20270101T000000.000Z-confirm-0123456789abcdef.json"


def ignoring_rule(folder: Path) -> str | None:
    """Where the rule stands that would keep a new event out of commits, such as `.gitignore:3`."""
    event = f"{folder.name}/{_EXAMPLE_EVENT}"
    # With --verbose alone, git also reports a rule that un-ignores the path.
    if not _git(folder.parent, "check-ignore", event):
        return None
    return ":".join(_git(folder.parent, "check-ignore", "--verbose", event).split(":")[:2])


def uncommitted(folder: Path) -> int:
    """How many events are not in the last commit."""
    lines = _git(folder.parent, "status", "--porcelain", "--untracked-files=all", "--ignored", "--", folder.name)
    return sum(line.rstrip('"').endswith(".json") for line in lines.splitlines())


def _git(cwd: Path, *arguments: str) -> str:
    try:
        return subprocess.run(["git", *arguments], cwd=cwd, capture_output=True, text=True, errors="replace").stdout
    except OSError:
        return ""
