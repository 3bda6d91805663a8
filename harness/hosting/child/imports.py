"""Sets up imports so that the user's modules win over footfall's, and finds the agent's module."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder

OUR_PACKAGES = ("agent", "harness", "protocol", "generators")
ENTRY_PACKAGE = "_footfall_entry"
"""Stands for the folder of an agent given as a file, so that the file can have any name and use relative imports."""


class UserFirst:
    """Python lets a folder without `__init__.py` lose to an installed package of its name. Here it wins."""

    def __init__(self, module: str, roots: Sequence[str]) -> None:
        self.roots = roots
        top, _, stem = module.partition(".")
        self.contested = {*OUR_PACKAGES, top}
        self.stem = stem if top == ENTRY_PACKAGE else None

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == ENTRY_PACKAGE:
            return _package(name, self.roots[0])
        if name == self.stem:
            # `starter/agent.py` that imports `agent` means some other module than itself.
            others = [entry for entry in sys.path if entry != self.roots[0]]
            return self._in(self.roots[1:], name) or PathFinder.find_spec(name, others)
        return self._in(self.roots, name) if name in self.contested else None

    def _in(self, roots: Sequence[str], name: str) -> ModuleSpec | None:
        for root in roots:
            spec = PathFinder.find_spec(name, [root])
            if spec is not None and spec.origin is not None:
                return spec
            folder = os.path.join(root, name)
            if any(file.endswith(".py") for _, _, files in os.walk(folder) for file in files):
                return _package(name, folder)
        return None


def prepare(module: str, roots: Sequence[str]) -> None:
    """Put the user's folders first on the path, in place of this script's own."""
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [*roots, *(entry for entry in sys.path if os.path.realpath(entry) != here and entry not in roots)]
    sys.meta_path.insert(0, UserFirst(module, roots))


def _package(name: str, folder: str) -> ModuleSpec:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [folder]
    return spec
