"""Many runs at once, from their manifests alone: trends and leaderboards. Unlike runs are never put together."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from harness.store.manifest import Group, Manifest
from harness.store.run import Run
from protocol import jsontext


class Point(NamedTuple):
    """A run in a trend, with which of agent, data and simulator changed since the run before."""

    run: Run
    changed: tuple[str, ...] = ()
    joins: bool = False
    """Whether it continues that run's line: the same agent or a new version of it, on the same test."""


class Standing(NamedTuple):
    """The latest run of one version of an agent on one set of sessions."""

    run: Run
    group: Group


def is_sound(manifest: Manifest) -> bool:
    """Whether the score stands as it is. A race stops when it likes, which biases its scores."""
    return bool(manifest.groups) and not manifest.caveats() and manifest.kind != "race"


def agent_name(manifest: Manifest) -> str:
    """The agent with its options."""
    options = manifest.settings.get("option", {})
    return " ".join([manifest.agent, *(f"{key}={jsontext.dumps(value).decode()}" for key, value in options.items())])


def persona_mean(manifest: Manifest, source: str) -> float:
    """The mean of the personas' scores on one source."""
    return fmean(group.score for group in manifest.groups if group.source == source)


def trends(runs: Sequence[Run]) -> list[list[Point]]:
    """One for each agent and kind of test that it took twice or more, the latest first. All other runs share one."""
    sound = [run for run in runs if is_sound(run.manifest)]
    keys = [_track(run.manifest) for run in sound]
    times = Counter(keys)
    tracks: dict[object, list[Point]] = {}
    for run, key in zip(sound, keys, strict=True):
        track = key if times[key] > 1 else None
        points = tracks[track] = tracks.pop(track, [])
        changed = _changes(points[-1].run.manifest, run.manifest) if points else ()
        points.append(Point(run, changed, bool(track and points) and set(changed) <= {"agent"}))
    others = tracks.pop(None, [])
    return [points for points in (*reversed(tracks.values()), others) if len(points) > 1]


def previous_like(run: Run, runs: Sequence[Run]) -> Run | None:
    """The latest earlier run whose first group had the same sessions and customer; the same agent's if there is one."""
    now = run.manifest
    if not is_sound(now):
        return None
    earlier = (other for other in reversed(runs) if other.manifest.started_at < now.started_at)
    test = _test(now, now.groups[0])
    alike = [other for other in earlier if is_sound(then := other.manifest) and _test(then, then.groups[0]) == test]
    return max(alike, key=lambda other: agent_name(other.manifest) == agent_name(now), default=None)


def leaderboards(runs: Sequence[Run]) -> list[list[Standing]]:
    """One for each set of sessions, under each run's first persona. Contested ones first, then the most recent."""
    boards: defaultdict[tuple[str, ...], dict[tuple[str, str], Standing]] = defaultdict(dict)
    for run in reversed(runs):
        if is_sound(manifest := run.manifest):
            for group in {group.source: group for group in reversed(manifest.groups)}.values():
                boards[_test(manifest, group)].setdefault(_version(manifest), Standing(run, group))
    ranked = [sorted(board.values(), key=lambda standing: -standing.group.score) for board in boards.values()]
    return sorted(ranked, key=lambda board: len(board) == 1)


def _track(manifest: Manifest) -> tuple[object, ...]:
    first, settings = manifest.groups[0], manifest.settings
    data = (manifest.provenance.catalog, first.source, *map(settings.get, ("dataset", "scenario", "failed_in")))
    return agent_name(manifest), manifest.kind, first.persona, *data


def _version(manifest: Manifest) -> tuple[str, str]:
    return manifest.sources.agent, manifest.sources.agent_data


def _data(manifest: Manifest, group: Group) -> tuple[str, str]:
    return manifest.sources.catalog, next(part.digest for part in manifest.parts if part.source == group.source)


def _test(manifest: Manifest, group: Group) -> tuple[str, ...]:
    """All that a score rests on, but the agent."""
    return *_data(manifest, group), group.persona, manifest.provenance.simulators.get(group.persona, "")


def _changes(then: Manifest, now: Manifest) -> tuple[str, ...]:
    differs = {
        "agent": _version(then) != _version(now),
        "data": _data(then, then.groups[0]) != _data(now, now.groups[0]),
        "simulator": then.sources.simulator != now.sources.simulator,
    }
    return tuple(name for name, changed in differs.items() if changed)
