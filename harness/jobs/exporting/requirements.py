"""The exact versions, as installed here, of some modules' distributions and of all that those need."""

from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, distribution, packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from protocol.errors import RunFailed


def pinned(modules: Iterable[str]) -> list[str]:
    """Sorted `name==version` lines. Raises `RunFailed` if something is not installed."""
    owners = packages_distributions()
    waiting = [(name, "") for module in modules for name in owners.get(module, [module])]
    seen: set[tuple[str, str]] = set()
    lines = set()
    while waiting:
        name, extra = wanted = waiting.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        try:
            installed = distribution(name)
        except PackageNotFoundError:
            raise RunFailed(f"the agent needs {name}, which is not installed here. Install it first.") from None
        lines.add(f"{canonicalize_name(installed.name)}=={installed.version}")
        for needed in map(Requirement, installed.requires or ()):
            if needed.marker is None or needed.marker.evaluate({"extra": extra}):
                waiting += [(needed.name, each) for each in ("", *needed.extras)]
    return sorted(lines)
