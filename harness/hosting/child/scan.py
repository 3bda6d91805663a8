"""Finds the files and packages that an agent's import statements reach, without running any of them.

Takes `[module, roots]` as JSON and prints `{"entry": path, "modules": {name: path}, "packages": {name: version}}`.
"""

from __future__ import annotations

import ast
import importlib.util
import json
import os
import sys
from collections.abc import Iterator
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from harness.hosting.child import imports
elif __name__ == "__main__":
    import imports

    del sys.modules["imports"]

_STANDARD_LIBRARY = Path(os.__file__).parent
_OLDEST_PYTHON = (3, 9)
_SITES = {"site-packages", "dist-packages"}


class Module(NamedTuple):
    file: Path | None
    folders: list[Path]


class Scan:
    """Walks the agent's own modules. An installed library is recorded by its version and not entered."""

    def __init__(self, entry: str) -> None:
        self.found: dict[str, Module | None] = {}
        self.packages: dict[str, str] = {}
        self._own = {entry.partition(".")[0], *imports.OUR_PACKAGES}
        self._records: dict[Path, dict[Path, bytes]] = {}
        self._waiting = [entry]
        while self._waiting:
            self._visit(self._waiting.pop())

    def _visit(self, name: str) -> Module | None:
        if name in self.found:
            return self.found[name]
        parent, _, last = name.rpartition(".")
        if parent:
            package = self._visit(parent)
            module = _submodule(package.folders, last) if package else None
        else:
            module = self._top_level(name)
        self.found[name] = module
        if module and module.file and module.file.suffix == ".py":
            self._waiting.extend(_imported(module.file, name if module.folders else parent))
        return module

    def _top_level(self, name: str) -> Module | None:
        try:
            spec = importlib.util.find_spec(name)
        except (ImportError, ValueError):
            return None
        if spec is None:
            return None
        file = Path(spec.origin) if spec.origin and spec.has_location else None
        module = Module(file, [Path(folder) for folder in spec.submodule_search_locations or ()])
        place = module.folders[0] if module.folders else file
        if place is None:
            return None
        if name in self._own:
            return module
        if place.parent.name in _SITES:
            return module if self._installed_from_source(place) else None
        return None if _STANDARD_LIBRARY in place.parents else module

    def _installed_from_source(self, place: Path) -> bool:
        """Record the versions that provide `place`. A version does not pin what came from a folder or from git."""
        site = place.parent
        if site not in self._records:
            self._records[site] = {file.parent: b"\n" + file.read_bytes() for file in site.glob("*.dist-info/RECORD")}
        line = os.fsencode(f"\n{place.name}{'/' if place.is_dir() else ','}")
        from_source = False
        for info in (info for info, record in self._records[site].items() if line in record):
            name, _, version = info.stem.partition("-")
            self.packages[name.lower()] = version
            origin = info / "direct_url.json"
            from_source |= origin.exists() and "archive_info" not in json.loads(origin.read_bytes())
        return from_source


def _submodule(folders: list[Path], name: str) -> Module | None:
    for folder in folders:
        if (folder / name / "__init__.py").is_file():
            return Module(folder / name / "__init__.py", [folder / name])
        for suffix in reversed(all_suffixes()):
            if suffix != ".pyc" and (folder / (name + suffix)).is_file():
                return Module(folder / (name + suffix), [])
    portions = [folder / name for folder in folders if (folder / name).is_dir()]
    return Module(None, portions) if portions else None


def _imported(file: Path, package: str) -> Iterator[str]:
    try:
        nodes: list[ast.AST] = [ast.parse(file.read_bytes())]
    except (SyntaxError, ValueError):
        return  # Importing the file will report this, with the agent's own traceback.
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = package.split(".")
            base = ".".join(filter(None, [*(parts[: len(parts) + 1 - node.level] if node.level else ()), node.module]))
            if base:
                yield base
                yield from (f"{base}.{alias.name}" for alias in node.names)
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            nodes.extend(getattr(node, block, ()))


def main() -> None:
    if sys.version_info[:2] < _OLDEST_PYTHON:
        sys.exit(f"It is Python {sys.version.split()[0]}.")
    entry, roots = json.loads(sys.argv[1])
    imports.prepare(entry, roots)
    scan = Scan(entry)
    modules = {name: str(module.file) for name, module in scan.found.items() if module and module.file}
    print(json.dumps({"entry": modules.get(entry), "modules": modules, "packages": scan.packages}))


if __name__ == "__main__":
    main()
