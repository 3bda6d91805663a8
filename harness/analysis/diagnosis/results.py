"""What a diagnosis finds. A loss is always a mean over sessions, so it is in points of the score."""

import msgspec


class SessionKey(msgspec.Struct, frozen=True):
    """One stored session, and how far it fell short of the ceiling."""

    position: int
    sample_id: str
    persona: str
    trial: int
    lost: float


class PersonaLoss(msgspec.Struct, frozen=True):
    """What one cause takes from one persona's own score."""

    persona: str
    sessions: int
    lost: float


class Cause(msgspec.Struct, frozen=True, kw_only=True):
    """One reason for misses and slow hits. The losses of all causes add up to the headroom."""

    name: str
    title: str
    explanation: str
    remedy: str
    sessions: int
    misses: int
    lost: float
    personas: list[PersonaLoss]
    """Costliest first."""
    worst: list[SessionKey]


class Bounds(msgspec.Struct, frozen=True, kw_only=True):
    """The range in which a score on these sessions means something."""

    sessions: int
    floor: float
    """Of an agent that hears only the category and pages through it, ten a turn, the most rated first."""
    score: float
    ceiling: float
    """Of an agent that shows the target first, at the first turn that counts."""
    headroom: float


class Breaches(msgspec.Struct, frozen=True):
    """Of the slates shown while a limit stood, those with a product that breaks it."""

    slates: int
    broken: int


class Retrieval(msgspec.Struct, frozen=True):
    """The misses, by where the agent's `explain` shows that the target was lost."""

    never_retrieved: int
    dropped: int
    not_shown: int
    dropped_at: list[tuple[int, int]]
    """A turn, and how many targets left the candidates for good at that turn."""


class Diagnosis(msgspec.Struct, frozen=True, kw_only=True):
    """The played sessions of one source, over all personas."""

    source: str
    bounds: Bounds
    persona_bounds: dict[str, Bounds]
    causes: list[Cause]
    """Costliest first."""
    exclusions: Breaches
    price_limits: Breaches
    retrieval: Retrieval | None
    """None unless some missed session has stored explanations that list candidates."""

    def losses(self, persona: str) -> dict[str, float]:
        """What each cause takes from this persona's score."""
        return {cause.name: loss.lost for cause in self.causes for loss in cause.personas if loss.persona == persona}
