"""What differs between two runs, apart from their scores."""

from harness.hosting.source import changes, differences
from harness.inputs.settings import Settings
from harness.store.manifest import Manifest

_CONDITIONS = ("seed", "trials", "turn_timeout", "max_memory", "python")


def run_changes(before: Manifest, after: Manifest) -> list[str]:
    """Each source file, option, package, data file, variable and condition of play that differs, in words."""
    then, now = before.provenance, after.provenance
    found = differences(then.agent, now.agent)
    found += [f"the data file {name} {how}" for name, how in changes(then.agent_data.files, now.agent_data.files)]
    variables = ({name: sha for name, sha in side.agent_data.variables.items() if sha} for side in (then, now))
    found += [f"the variable {name} {how}" for name, how in changes(*variables)]
    if before.sources.catalog != after.sources.catalog:
        old, new = (f"{run.provenance.catalog} ({run.sources.catalog[:12]})" for run in (before, after))
        found.append(f"the catalog went from {old} to {new}")
    for name in _CONDITIONS:
        old, new = (run.settings.get(name, getattr(Settings(), name)) for run in (before, after))
        if old != new:
            found.append(f"--{name.replace('_', '-')} went from {old} to {new}")
    if then.footfall != now.footfall:
        found.append(f"footfall went from {then.footfall} to {now.footfall}")
    return found
