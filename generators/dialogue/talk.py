"""What the customer knows and has told, and the benchmark's rules for what to say next."""

from collections.abc import Sequence

from generators.dialogue.acts import NUDGE, Act, Whim, Wish
from generators.script import Script
from protocol import sentences
from protocol.attributes import answer_to, known_attribute
from protocol.session import Override


class Talk:
    """The conversation so far. Edits read it and never change it."""

    turn = 1
    """The turn being spoken."""
    counts = True
    """Whether a slate shown in reply to the latest message can count."""
    message = ""
    """The agent's latest message."""
    said: tuple[Act, ...] = ()
    """The customer's earlier acts, as they were finally spoken."""
    slates: tuple[Sequence[str], ...] = ()
    """The agent's slates that could have counted, oldest first."""
    whim: Whim | None = None
    """The passing intent, while it lasts."""
    _questioned = False

    def __init__(self, script: Script) -> None:
        self.script = script
        self._told: list[str | None] = []

    @property
    def since_change(self) -> tuple[Act, ...]:
        """The earlier acts from the change of mind on, or all of them if there was none."""
        return self.said[max((at for at, act in enumerate(self.said) if act.kind == "override"), default=0) :]

    def ruled_out(self, act: Act) -> set[str]:
        """Every word that the customer has excluded, in this act or before."""
        return {word for said in (*self.said, act) for word in said.excluded}

    def reply_to(self, asked: str | None) -> Act:
        """What the official customer would answer now."""
        if not asked:
            return NUDGE
        if not self._questioned and self.script.scenario == "boundary":
            return Act("no_preference", (), asked)
        attribute = known_attribute(asked)
        card, whim = self.script.card, self.whim
        if wishes := answer_to(attribute, whim.wishes if whim else card.hard + card.soft, self._told):
            true = whim is None or whim.change.form != "switch"
            return Act("reveal", tuple([Wish(wish, wish, true) for wish in wishes]), attribute)
        return Act("nothing_more", (), attribute)

    def _opening(self) -> Act:
        script = self.script
        if override := script.override:
            self.counts = override.turn <= 1
            return Act("leaning", (Wish(override.old_value),), "", script.target.category)
        if script.scenario == "buying" and (hard := script.card.hard):
            return Act("buying", (Wish(hard[0], hard[0]),), "", script.target.category)
        return Act("browsing", (), "", script.target.category)

    def _change_of_mind(self) -> Act | None:
        """The override, if this is its turn. From then on slates count."""
        whim, override = self.whim, self.script.override
        if whim and whim.turn == self.turn:
            self.counts, self.whim = True, None
            if whim.change.form == "switch":
                self._told.clear()
            return whim.change
        if override and not whim and override.turn == self.turn:
            self.counts = True
            return _override_act(override)
        return None

    def _remember(self, act: Act) -> None:
        if act.attribute:
            self._questioned = True
        for wish in act.wishes:
            self._told.append(wish.source)


def _override_act(override: Override) -> Act:
    """A message that the dataset spells out is kept as it stands."""
    new = override.new_value
    usual = new and override.message == sentences.OVERRIDE.format(wish=new)
    wishes = (Wish(new, new),) if new else ()
    return Act("override", wishes, text="" if usual else override.message, dropped=Wish(override.old_value))
