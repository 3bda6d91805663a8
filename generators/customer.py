"""The simulated customer of one session."""

import traceback
from collections.abc import Sequence

from generators.dialogue import hearing
from generators.dialogue.acts import KINDS, Act, is_sound
from generators.dialogue.dice import Dice
from generators.dialogue.edits import Edit
from generators.dialogue.talk import Talk
from generators.dialogue.verbatim import is_verbatim
from generators.dialogue.voice import official_sentence, voiced
from generators.persona import Persona
from generators.script import Script
from protocol.attributes import known_attribute
from protocol.errors import FootfallError, RunFailed


class Customer(Talk):
    """Call `open` once, then `answer` for each later turn."""

    act = "open"
    """The kind of the latest act: open, reveal, decline, override or nudge."""
    excluded: tuple[str, ...] = ()
    """Words that the customer has ruled out, comparable to `Listing.mentions`."""
    price_limit: float | None = None
    wishes_said = 0
    wishes_verbatim = 0
    _heard: tuple[str, ...] = ()

    def __init__(self, script: Script, persona: Persona, seed: int) -> None:
        Talk.__init__(self, script)
        self._persona = persona
        self._seed = seed
        self.edits: list[str] = []
        """A key, `edit@act`, for each edit that changed something so far."""

    def open(self) -> str:
        """The first message."""
        act = self._opening()
        message = self._in_character(act) if self._persona.in_character else self._officially(act)
        if message is None:
            raise RunFailed(self._blame(self.edits[-1], "left before the first message"))
        return message

    def answer(self, turn: int, ask_attribute: str | None, message: str, slate: Sequence[str]) -> str | None:
        """The message of `turn`, given the agent's last reply. None: the customer leaves."""
        self.turn = turn
        counted = self.counts
        act = (None if counted else self._change_of_mind()) or self.reply_to(ask_attribute)
        if not self._persona.in_character:
            return self._officially(act)
        self.message = message
        if counted:
            self.slates += (slate,)
        return self._in_character(act)

    def _officially(self, act: Act) -> str:
        self.act = KINDS[act.form]
        self._remember(act)
        if act.wishes:
            self.wishes_verbatim = self.wishes_said = self.wishes_said + len(act.wishes)
        return act.text or official_sentence(act)

    def _in_character(self, act: Act) -> str | None:
        if act.form == "nudge":
            act = self._edited(act, (hearing.question,), f"turn{self.turn}")
        key = self._key(act)
        act = self._edited(act, self._persona.act_edits, key)
        if act.form != "leave":
            act = self._edited(voiced(act), self._persona.text_edits, key)
        if act.form == "leave":
            return None
        self._note(act)
        return act.text

    def _key(self, act: Act) -> str:
        """Names an act by the question that it answers, not by its turn, so that any agent hears the same words."""
        name = f"{act.kind}:{known_attribute(act.attribute)}" if act.attribute else act.kind
        self._heard += (name,)
        times = self._heard.count(name)
        return name if times == 1 else f"{name}#{times}"

    def _edited(self, act: Act, edits: Sequence[Edit], act_key: str) -> Act:
        session, kept = f"{self._seed}\0{self.script.sample_id}\0", self._persona.kept
        for name, _, change in edits:
            if kept is not None and f"{name}@{act_key}" not in kept:
                continue
            try:
                result = change(act, self, Dice(session + name, act_key))
            except FootfallError:
                raise
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                fault = f"raised {error!r} at {place.filename}, line {place.lineno}"
                raise RunFailed(self._blame(name, fault)) from error
            if result is None:
                continue
            if isinstance(result, str):
                result = act.but(text=result)
            elif not is_sound(result):
                raise RunFailed(self._blame(name, f"returned {result!r:.200}, not a valid act, a text or None"))
            if result != act:
                self.edits.append(f"{name}@{act_key}")
                act = result
                if act.form == "leave":
                    break
        return act

    def _blame(self, edit: str, fault: str) -> str:
        return (
            f"persona {self._persona.name}: the edit {edit} {fault} (session {self.script.sample_id}, "
            f"turn {self.turn}). Correct the persona and run again."
        )

    def _note(self, act: Act) -> None:
        self.act = act.kind
        self._remember(act)
        self.said += (act,)
        if act.whim:
            self.whim, self.counts = act.whim, False
        if self.act == "override":
            # An agent may fairly read "ignore my earlier preference" as taking these back too.
            self.excluded, self.price_limit = (), None
        self.excluded += act.excluded
        if act.price_limit is not None:
            self.price_limit = act.price_limit
        for wish in act.wishes:
            self.wishes_said += 1
            self.wishes_verbatim += is_verbatim(wish.text, act.text)
