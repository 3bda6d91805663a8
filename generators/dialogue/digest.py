"""The hash of the code that shapes a persona's speech."""

import re
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_NOT_RULES = ("cache", "errors")
_IMPORT = re.compile(r"^\s*(?:from|import) (generators[\w.]*)(?: import (\([^)]*|.*))?", re.MULTILINE)


def speech_digest(modules: Iterable[str], texts: Iterable[str]) -> str:
    """SHA256 of `protocol`, these modules, a user's texts, and all that either imports from `generators`."""
    texts = list(texts)
    pending = [*modules, *(module for text in texts for module in _imports(text))]
    found = {f"protocol.{path.stem}" for path in (_ROOT / "protocol").glob("*.py") if path.stem not in _NOT_RULES}
    while pending:
        if (module := pending.pop()) not in found and _source(module):
            found.add(module)
            pending += _imports(_source(module))
    digest = sha256()
    for text in (*map(_source, sorted(found)), *texts):
        digest.update(sha256(text.encode(errors="surrogatepass")).digest())
    return digest.hexdigest()


@cache
def _source(module: str) -> str:
    """The module's text, whatever its line endings. Empty for a package, or a name that is no module."""
    path = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@cache
def _imports(text: str) -> list[str]:
    return [
        module
        for origin, names in _IMPORT.findall(text)
        for module in (origin, *(f"{origin}.{name}" for name in re.findall(r"\w+", names)))
    ]
