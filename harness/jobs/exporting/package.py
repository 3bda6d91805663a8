"""The bundled agent as one self-contained package, cut down to one strategy. Its source is read, never imported."""

import ast
import os
import sys
from collections.abc import Collection, Iterator
from importlib.util import resolve_name
from pathlib import Path

from harness.hosting.spec import OUR_ROOT
from harness.inputs.refusal import shown, suggestion
from protocol.errors import BadInput

_AGENT, _PROTOCOL = OUR_ROOT / "agent", OUR_ROOT / "protocol"
_TABLES = _AGENT / "strategies" / "__init__.py"


class Package:
    """`files` are by their path in the package. `protocol` moves inside it, so that it claims no top-level name.

    `switches` are the options that are on, some of which name an optional stage.
    """

    def __init__(self, strategy: str, switches: Collection[str]) -> None:
        self.files: dict[str, bytes] = {}
        self.libraries: set[str] = set()
        """The third-party modules that are always imported."""
        self.late_libraries: list[set[str]] = []
        """For each file, those that it imports inside functions."""
        tables = _tables()
        if strategy not in (known := tables["STRATEGIES"]):
            raise BadInput(
                f"the bundled agent has no strategy {shown(strategy)}. {suggestion(strategy, known)}"
                f"Choose from: {', '.join(known)}."
            )
        self._kept = {
            "STRATEGIES": {strategy: known[strategy]},
            "EXTRAS": {name: target for name, target in tables["EXTRAS"].items() if name in switches},
        }
        self.switched_off = tables["EXTRAS"].keys() - switches
        self.stages = [target.partition(":")[0] for table in self._kept.values() for target in table.values()]
        """The modules that the agent loads by name, relative to the package."""
        waiting = [path for module in self.stages for path in _module_files(resolve_name(module, "agent"))]
        while waiting:
            if _name(path := waiting.pop()) not in self.files:
                waiting += self._add(path)

    def _add(self, path: Path) -> list[Path]:
        """Take one file in, and return those that it needs."""
        content = path.read_bytes()
        if path.suffix != ".py":
            self.files[_name(path)] = content
            return []
        tree = ast.parse(content)
        nodes = list(ast.walk(tree))
        if path == _TABLES:
            tables = "".join(f"{name} = {table!r}\n" for name, table in self._kept.items())
            self.files[_name(path)] = f'"""The exported strategy and stages."""\n\n{tables}'.encode()
        else:
            self.files[_name(path)] = _relocated(content, nodes, depth=len(Path(_name(path)).parts))
        package = ".".join(path.parent.relative_to(OUR_ROOT).parts)
        everywhere = set(_imports(nodes, package))
        always = _third_party(set(_imports(tree.body, package)))
        self.libraries |= always
        self.late_libraries.append(_third_party(everywhere) - always)
        return [*(file for module in (package, *everywhere) for file in _module_files(module)), *_named(nodes, path)]


def _tables() -> dict[str, dict[str, str]]:
    statements = ast.parse(_TABLES.read_bytes()).body
    return {
        ast.unparse(node.targets[0]): ast.literal_eval(node.value)
        for node in statements
        if isinstance(node, ast.Assign)
    }


def _name(path: Path) -> str:
    return path.relative_to(_AGENT if path.is_relative_to(_AGENT) else OUR_ROOT).as_posix()


def _imports(nodes: Collection[ast.AST], package: str) -> Iterator[str]:
    """Whole names, among them those of `from x import y` that may turn out not to be modules."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


def _third_party(modules: set[str]) -> set[str]:
    return {module.partition(".")[0] for module in modules} - {_AGENT.name, _PROTOCOL.name, *sys.stdlib_module_names}


def _module_files(module: str) -> Iterator[Path]:
    """Of the module and the packages above it, if they are ours."""
    parts = module.split(".")
    for length in range(1, len(parts) + 1) if parts[0] in (_AGENT.name, _PROTOCOL.name) else ():
        folder = OUR_ROOT.joinpath(*parts[: length - 1])
        last = parts[length - 1]
        # The listing is compared, since a file system may ignore case and take the class `Shop` for `shop.py`.
        names = os.listdir(folder) if folder.is_dir() else []
        yield from (folder / name for name in (f"{last}.py", f"{last}/__init__.py") if name.partition("/")[0] in names)


def _named(nodes: list[ast.AST], path: Path) -> Iterator[Path]:
    """The files that a string names: data, and the sources whose hashes key the agent's cache."""
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    for text in texts:
        if Path(text).suffix and not os.path.isabs(text) and ".." not in text:
            yield from (folder / text for folder in (path.parent, _AGENT, _PROTOCOL) if os.path.isfile(folder / text))


def _relocated(content: bytes, nodes: list[ast.AST], *, depth: int) -> bytes:
    """With each import of `protocol` made relative, for a file that lies `depth` packages deep."""
    lines, dots = content.splitlines(keepends=True), b"." * depth
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and not node.level and (node.module or "").split(".")[0] == _PROTOCOL.name:
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(b"from ", b"from " + dots, 1)
        elif isinstance(node, ast.Import) and node.names[0].name == _PROTOCOL.name:
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(b"import ", b"from " + dots + b" import ", 1)
    return b"".join(lines)
