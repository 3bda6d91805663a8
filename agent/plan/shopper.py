"""The question and the slate for a person: a full list of the right kind, and one specific question."""

import numpy as np

from ..belief.kinds import Kinds
from ..belief.limits import within_limits
from ..belief.passing import turned_down
from ..dialogue.state import State
from ..index.index import Index
from ..strategy import Plan, Ranking
from .topics import Topics


class ShopperPlanner:
    """Plans over one catalog."""

    def __init__(self, index: Index, kinds: Kinds) -> None:
        self._index = index
        self._kinds = kinds
        self._topics = Topics(index)

    def plan(self, state: State, ranking: Ranking, top_k: int) -> Plan:
        if inquiry := state.now.inquiry:
            return Plan(None, inquiry.slate, "The shopper is asking, or has finished.", "The list that they mean.")
        rows, caveat = ranking.rows, ""
        if (named := state.noun()) and state.category is None:
            fitting = [self._kinds.fits(named.terms[-1], row) for row in rows.tolist()]
            if any(fitting):
                rows = rows[fitting]
            else:
                caveat = f'I found nothing listed as "{named.text}". These come closest.'
        rows = within_limits(self._index, state, rows)
        refused = turned_down(state)
        if fresh := [row for row in rows.tolist() if row not in refused]:
            rows = np.array(fresh)
        elif not caveat:
            caveat = "You have seen all that fit. Here they are again."
        because = "A full list, less any product of another kind, turned down, or known to break a stated limit."
        plan = Plan(None, rows[:top_k].tolist(), "Nothing is left to ask.", because, caveat=caveat)
        if topic := self._topics.best(state, rows):
            plan.question, plan.examples, plan.wording = topic.attribute, topic.examples, topic.wording
            plan.why_question = "The candidates differ most in this, of what a shopper can answer."
        elif "other" not in state.declined and "other" not in state.asked(since=state.product_turn):
            plan.question, plan.why_question = "other", "No specific attribute is left that splits the candidates."
        return plan
