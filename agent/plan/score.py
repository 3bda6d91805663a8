"""The question and the slate, for the benchmark's score."""

import numpy as np

from protocol.scoring import MAX_TURNS

from ..belief.cards import told_wishes
from ..belief.limits import within_limits
from ..dialogue.state import State
from ..index.index import Index
from ..index.postings import SLOTS
from ..strategy import Plan, Ranking
from .answers import answers_by_question, expected_wait
from .slate import slate_length

_WEIGHED = 16
"""How many candidates the choice of question looks at."""
_RESOLVES = 0.6
_MAY_RESOLVE = 0.1
_STILL_TELLING = 0.3
_SILENCES = 3
_PATIENCE = 5
"""Up to this turn, a coming answer is always worth more than a longer slate."""
_TEMPERATURE = 1.5
"""Words are not independent, so the belief from free wording is overconfident by about this factor."""
_NEGLIGIBLE = 1e-4
_FALLBACK_QUESTIONS = ("feature", "material", "color", "style", "size", "use_case", "budget", "brand")


class ScorePlanner:
    """Plans over one catalog."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def plan(self, state: State, ranking: Ranking, top_k: int, *, exact: bool) -> Plan:
        """`exact` says that the ranking holds just the products whose cards explain the conversation."""
        chances = np.exp((ranking.scores - ranking.scores[0]) / (1 if exact else _TEMPERATURE))
        chances /= chances.sum()
        question, resolve, why = self._splitting(state, ranking, chances.tolist()) if exact else _open_question(state)
        if resolve >= _RESOLVES and state.turn <= _PATIENCE:
            length, because = 1, "A hit lower in the slate costs more than waiting for the answer."
        else:
            length = slate_length(chances[: np.count_nonzero(chances > _NEGLIGIBLE)], state.turn, resolve)
            because = f"This length has the best expected score with {max(MAX_TURNS - state.turn, 0)} turns left."
        return Plan(
            question, within_limits(self._index, state, ranking.rows)[: min(length, top_k)].tolist(), why, because
        )

    def _splitting(self, state: State, ranking: Ranking, chances: list[float]) -> tuple[str | None, float, str]:
        """The question after which the target is expected soonest, should this turn's first product be wrong."""
        first = 0 if state.expects_change else 1
        rows, chances = ranking.rows[first : first + _WEIGHED], chances[first : first + _WEIGHED]
        options = answers_by_question(self._index, rows, told_wishes(state)) if len(rows) > 1 else {}
        coming = self._index.cards[0].take(rows).tolist() if state.expects_change else None
        waits = {
            attribute: expected_wait(list(zip(replies, coming, strict=True)) if coming else replies, chances)
            for attribute, replies in options.items()
            if attribute not in state.declined
        }
        if not waits:
            return _open_question(state)[0], 0.0, "No answer would change the order of the candidates."
        asked = state.asked()
        question = min(waits, key=lambda attribute: (waits[attribute], asked.count(attribute)))
        splits = len(set(options[question])) > 1 or len(set(self._index.cards[SLOTS - 1].take(rows).tolist())) > 1
        return question, _RESOLVES * splits, "Its answer is expected to single the product out soonest."


def _open_question(state: State) -> tuple[str | None, float, str]:
    """With wording that cannot be replayed, an open question is the one surest of an answer."""
    since = [exchange for exchange in state.exchanges if exchange.turn > state.product_turn]
    answered = sum(exchange.act in ("tell", "waver") for exchange in since)
    silences = sum(exchange.act not in ("tell", "waver", "change") for exchange in since)
    if "other" not in state.declined:
        resolve = _RESOLVES if answered < 2 else _STILL_TELLING if since[-1].act == "tell" else _MAY_RESOLVE
        resolve *= silences < _SILENCES
        return "other", resolve, "An open question is the likeliest to get an answer."
    asked = state.asked()
    settled = {*state.declined, *(each.attribute for each in state.having("active") if each.attribute != "feature")}
    left = [attribute for attribute in _FALLBACK_QUESTIONS if attribute not in settled]
    question = min(left, key=asked.count, default=None)
    return question, _MAY_RESOLVE * (answered < 2), "The shopper has nothing to add unprompted."
