"""The one stage that turns a message into dialogue state."""

from ..index.index import Index
from .claims import Claim
from .context import reread
from .contrasts import read_lengths
from .inquiry import hear_inquiry
from .naming import heads, naming_run, proposed, same_kind, settle_denials, stretches
from .official import hear_official, quoted_category, quoted_wish, withdraw_opening
from .pointing import hear_pointing
from .prices import take_budget
from .reading import Reading, read
from .revision import begin_product, displace, displace_unlisted, earlier, end, overlaps, relent, start_over, take_back
from .scanner import Mention, Scanner
from .state import TALK, Act, Preference, State
from .talk import HINT

MAX_CLAIMS = 60
"""A message is read up to this many things: the product, then known values, then other words."""
MAX_PREFERENCES = 400

_SOFT_WEIGHT = 0.9
_SHORT_ANSWER = 3
_SUBSTANCE = 0.75
"""A preference of less weight may be only talk."""
_TOLD = 0.35
"""What the squares of its preferences' weights must reach for a message to have told something."""
_REPEATS = 0.6
_PLAIN_NO = (["no"], ["none"], ["nothing"], ["no thanks"], ["no thank you"], ["no", "thanks"])
_OPEN_QUESTIONS = ("other", "feature")
_TAKEN_AS_ANSWER = ("material", "color", "size", "style", "brand", "use_case")


class Listener:
    """Understands messages about one catalog."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._scanner = Scanner(index)

    def hear(self, state: State) -> None:
        """Update the state with its latest message."""
        if not hear_official(state, self._index):
            self._hear_freely(state)
        del state.preferences[MAX_PREFERENCES // 4 : -MAX_PREFERENCES * 3 // 4]

    def _hear_freely(self, state: State) -> None:
        mentions = self._scanner.scan(state.now.message)
        amended = state.budget is not None and any(map(_amends, mentions))
        budget = take_budget(mentions, state.turn, asked=amended or state.now.answers == "budget")
        reading = read(mentions, opening=_is_opening(state))
        if state.now.answers and [each.text for each in mentions if each.role not in ("stop", "pause")] in _PLAIN_NO:
            reading.signals.add("exhausted")
        if not budget and hear_inquiry(state, self._index, mentions, reading):
            return
        if "restart" in reading.signals:
            start_over(state)
        if budget:
            state.intent_turn = state.turn if state.budget else state.intent_turn
            state.budget = budget
        reread(state, mentions, reading)
        named = self._name_product(state, mentions, reading)
        new = self._preferences(state, reading, named, mentions)
        read_lengths(new, next((each for each in new if each.attribute == "category"), state.noun()))
        self._revise(state, reading, new)
        _decline(state, reading, answered=bool(new or budget))
        hear_pointing(state, self._index, reading, new)
        state.now.act = _act(state, reading, [each for each in new if each.status == "active"], bool(budget))
        state.now.wishes = tuple(each.wish for each in new if each.wish is not None and each.status == "active")
        state.preferences += [each for each in new if each.status in ("active", "rejected")]

    def _name_product(self, state: State, mentions: list[Mention], reading: Reading) -> list[Claim]:
        """The nouns that name the product. Naming another kind than before begins a new search."""
        current = [each for each in state.having("active") if each.attribute == "category"]
        opening = _is_opening(state)
        settle_denials(self._index, reading, current)
        brief = len(reading.claims) <= _SHORT_ANSWER
        expected = opening or (brief and (not current or state.now.answers == "category"))
        named = heads(reading, expected=expected, describing=state.now.answers in _OPEN_QUESTIONS)
        named = named or proposed(self._index, mentions, reading)
        if not named:
            if opening and not state.preferences and any(claim.mention.weight > HINT for claim in reading.claims):
                state.product_turn = state.turn
            return []
        exact = named[0].mention.category
        if exact is not None:
            named[0].mention.terms = quoted_category(self._index, exact, state.turn).terms
        renamed = None not in (exact, state.category) and exact != state.category
        if current and (renamed or not same_kind(self._index, current, named)):
            begin_product(state)
        elif opening:
            state.product_turn = state.turn
        if exact is not None:
            state.category = exact
        return named

    def _preferences(
        self, state: State, reading: Reading, named: list[Claim], mentions: list[Mention]
    ) -> list[Preference]:
        """One for each claim, with the status that it asks for, and alternatives joined."""
        claims = [claim for claim in reading.claims if claim.stance != "aside" and claim.mention.weight]
        if len(claims) > MAX_CLAIMS:
            claims.sort(key=lambda claim: (claim not in named, claim.mention.role != "value", -claim.mention.weight))
            claims = sorted(claims[:MAX_CLAIMS], key=lambda claim: claim.at)
        naming = naming_run(claims, named) if named or state.product_turn == state.turn else []
        state.now.name = " ".join(stretches(mentions, [claim for claim in claims if claim in naming]))
        state.now.phrases = stretches(mentions, [claim for claim in claims if claim not in naming])
        pending = state.now.answers if len(claims) <= _SHORT_ANSWER and reading.signals <= {"asks"} else None
        new: list[Preference] = []
        for claim in claims:
            preference = self._preference(claim, state.turn, pending)
            preference.naming = claim in naming
            if claim in named:
                preference.attribute, preference.hard, preference.weight = "category", True, 1.0
            elif preference.attribute == "category" and claim.stance == "want":
                preference.attribute = "feature"
            if not (claim.alternative and new and _join(new[-1], preference)):
                new.append(preference)
        return new

    def _preference(self, claim: Claim, turn: int, pending: str | None) -> Preference:
        mention = claim.mention
        if mention.wish is not None:
            preference = quoted_wish(self._index, mention.wish, turn)
        else:
            preference = Preference(mention.attribute, mention.text, mention.terms, turn, weight=mention.weight)
            if mention.role != "value" and mention.attribute == "feature" and pending in _TAKEN_AS_ANSWER:
                preference.attribute = pending
        preference.hard, preference.part = claim.hard, claim.part
        preference.weight *= _SOFT_WEIGHT if claim.soft else 1
        if claim.stance == "reject":
            preference.status, preference.hard = "rejected", not claim.soft
        elif claim.stance != "want":
            preference.status = "superseded" if claim.stance == "replace" else "dropped"
        return preference

    def _revise(self, state: State, reading: Reading, new: list[Preference]) -> None:
        """End whatever the message takes back. Any such change lets the best products return."""
        wanted = [each for each in new if each.status == "active" and each.weight > TALK]
        unnamed = "replaced" in reading.signals and not reading.declined and all(e.status == "active" for e in new)
        announced = "change" in reading.signals or unnamed
        changed = relent(state, [each for each in wanted if each.weight >= _SUBSTANCE])
        if changed and "tolerates" in reading.signals:
            end(state, new, "dropped")
            wanted = []
        for each in new:
            if each.status != "active" and each.weight >= _SUBSTANCE:
                changed |= take_back(state, each, "dropped" if each.status == "dropped" else "superseded")
        if "also" not in reading.signals or announced:
            unasked = state.now.answers not in _OPEN_QUESTIONS and len(new) <= _SHORT_ANSWER
            hesitant = "waver" in reading.signals and (len(state.now.phrases) <= 1 or len(wanted) <= 2)
            firm = [each for each in wanted if each.weight > HINT]
            if displace(state, firm, meant=announced or unasked or hesitant):
                changed = True
                # One who has just swapped the color is also swapping the material said with it.
                displace(state, firm, meant=len(new) <= 2)
            changed = changed or displace_unlisted(state, self._index, firm, announced=announced)
        changed |= end(
            state, (old for old in earlier(state, "active") if old.attribute in reading.varied), "superseded"
        )
        if changed:
            state.intent_turn, state.expects_change = state.turn, False
        elif announced and state.product_turn < state.turn and not state.now.name:
            withdraw_opening(state)


def _amends(mention: Mention) -> bool:
    return mention.role in ("change", "waver") or mention.text in ("higher", "lower", "raise", "increase")


def _is_opening(state: State) -> bool:
    """Whether nothing but greetings has been said in the present search."""
    return all(exchange.act == "chat" for exchange in state.exchanges if exchange.turn >= state.product_turn)


def _join(last: Preference, other: Preference) -> bool:
    """Make "black or navy" one preference, if the two are of a kind."""
    alike = last.attribute == other.attribute != "feature" and last.status == other.status == "active"
    if not alike or last.wish is not None or other.wish is not None or not (last.terms and other.terms):
        return False
    last.text = f"{last.text} or {other.text}"
    last.terms = (tuple(dict.fromkeys(last.terms[-1] + other.terms[-1])), *last.terms[:-1], *other.terms[:-1])
    return True


def _decline(state: State, reading: Reading, *, answered: bool) -> None:
    """An attribute declined by name is dropped as well; a bare "no preference" concerns the pending question."""
    pending = state.now.answers
    for attribute in reading.declined:
        state.declined[attribute] = state.turn
        # Whatever has no attribute of its own is a feature, so indifference to features takes none of it back.
        said = (each for each in earlier(state, "active") if each.attribute == attribute != "feature")
        dropped = end(state, said, "dropped")
        if attribute == "budget" and state.budget and state.budget.turn < state.turn:
            state.budget, dropped = None, True
        if dropped:
            state.intent_turn = state.turn
    final = "exhausted" in reading.signals or ("decline" in reading.signals and pending != "other")
    if pending and final and not answered and not reading.declined:
        state.declined[pending] = state.turn


def _act(state: State, reading: Reading, wanted: list[Preference], priced: bool) -> Act:
    told = priced or sum(each.weight**2 for each in wanted if each.weight > TALK) >= _TOLD
    if state.product_turn == state.turn:
        return "open" if told else "chat"
    if state.intent_turn == state.turn:
        return "change"
    standing = earlier(state, "active", "doubted")
    known = [any(overlaps(each, old) for old in standing) for each in wanted if each.weight >= _SUBSTANCE]
    repeats = sum(known) > _REPEATS * len(known)
    if told:
        hesitant = "waver" in reading.signals and len(state.now.phrases) <= 1
        return "waver" if repeats or (hesitant and "also" not in reading.signals) else "tell"
    signals: tuple[Act, ...] = ("exhausted", "decline", "feedback")
    rejects = any(claim.stance == "reject" and claim.mention.weight >= _SUBSTANCE for claim in reading.claims)
    return "tell" if rejects else next((signal for signal in signals if signal in reading.signals), "chat")
