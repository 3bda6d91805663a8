"""How figures are written on the pages. Each function is a template filter of the same name."""

import shlex
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

import msgspec

from harness.analysis.exposure.status import Exposure
from harness.analysis.history import agent_name, persona_mean
from harness.report.text import clipped
from harness.store.manifest import Manifest
from protocol.scoring import HIT_WEIGHT, MAX_TURNS, MISS_TURN, RANK_WEIGHT, SPEED_WEIGHT

HEAT_STEPS = (0.97, 0.93, 0.85, 0.7, 0.5)
"""Fixed, so that a shade means the same on every page."""


def score(value: float) -> str:
    """To three places."""
    return f"{value:.3f}"


def fine(value: float) -> str:
    """To three places, or four where three would show nothing."""
    return f"{value:.{4 if 0 < abs(value) < 0.001 else 3}f}"


def signed(value: float) -> str:
    """A difference of scores."""
    size = fine(abs(value))
    return f"{'+' if value > 0 else '−'}{size}" if float(size) else "0.000"


def count(value: float, noun: str = "") -> str:
    """With separators, and the noun in the right number."""
    ending = "" if value == 1 or not noun else "es" if noun.endswith("s") else "s"
    return f"{value:,.0f} {noun}{ending}".rstrip()


def percent(share: float) -> str:
    """A share that is neither nothing nor all never reads as either."""
    return "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{share:.1%}".replace(".0%", "%")


def duration(milliseconds: float) -> str:
    """In the unit that suits it."""
    if milliseconds >= 120_000:
        return f"{milliseconds / 60_000:,.0f} min"
    return f"{milliseconds / 1000:.3g} s" if milliseconds >= 999.5 else f"{round(milliseconds, 3):.3g} ms"


def moment(text: str, pattern: str = "%-d %b %Y, %H:%M UTC") -> str:
    """A stored time. One that cannot be read is shown as it stands."""
    try:
        return datetime.fromisoformat(text).astimezone(UTC).strftime(pattern)
    except ValueError:
        return text


def short(digest: str) -> str:
    """As the terminal shows a hash."""
    return digest[:12]


def scenario_score(metrics: Mapping[str, float]) -> float:
    """The score that the kit's three figures of a scenario amount to."""
    speed = (MISS_TURN - metrics["mttc"]) / MAX_TURNS
    return HIT_WEIGHT * metrics["hit_rate_at_10"] + RANK_WEIGHT * metrics["mrr"] + SPEED_WEIGHT * speed


def heat(value: float) -> int:
    """How many of `HEAT_STEPS` a score is below."""
    return sum(round(value, 3) < step for step in HEAT_STEPS)


def exposure(stored: Exposure | Mapping[str, Any]) -> Exposure:
    """From the form in which a manifest keeps it."""
    return msgspec.convert(stored, Exposure)


def results_flag(manifest: Manifest) -> str:
    """What a command needs in order to find this run, with a space in front."""
    return f" --results {shlex.quote(str(folder))}" if (folder := manifest.settings.get("results")) else ""


def fragment(fields: Mapping[str, object]) -> str:
    """A link within the page, which its script reads."""
    return "#" + urlencode(fields, errors="backslashreplace")


_ALL: tuple[Callable[..., object], ...] = (
    *(score, fine, signed, count, percent, duration, moment, short),
    *(scenario_score, heat, exposure, results_flag, fragment, clipped, agent_name, persona_mean),
)
FILTERS = {function.__name__: function for function in _ALL}
