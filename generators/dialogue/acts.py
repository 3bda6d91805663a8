"""What a customer means to say, before it has words."""

from collections.abc import Callable
from typing import Literal

import msgspec

Form = Literal[
    "buying", "browsing", "leaning", "reveal", "no_preference", "nothing_more", "override", "switch", "nudge", "leave"
]
KINDS: dict[Form, str] = {
    "buying": "open",
    "browsing": "open",
    "leaning": "open",
    "reveal": "reveal",
    "no_preference": "decline",
    "nothing_more": "decline",
    "override": "override",
    "switch": "override",
    "nudge": "nudge",
    "leave": "leave",
}


class Wish(msgspec.Struct, frozen=True, gc=False):
    """One clue."""

    text: str
    """As a listing would put it: `Rubber sole`."""
    source: str | None = None
    """The entry of the card that counts as told once this is said."""
    true: bool = True
    """Whether it is meant to hold for the target."""
    words: str = ""
    """The customer's own words, fit to follow "something": `with rubber underneath`. Empty: as in `text`."""

    @property
    def said(self) -> str:
        """What the customer says of it."""
        return self.words or self.text


class Act(msgspec.Struct, frozen=True, gc=False):
    """One turn of the customer. An edit returns a changed copy: `act.but(wishes=act.wishes[:1])`."""

    form: Form
    wishes: tuple[Wish, ...] = ()
    attribute: str = ""
    """The question that this answers."""
    category: str = ""
    text: str = ""
    """The message. Until an edit sets it, the official sentence stands in."""
    dropped: Wish | None = None
    """The wish that an override takes back."""
    excluded: tuple[str, ...] = ()
    price_limit: float | None = None
    asides: tuple[str, ...] = ()
    """Sentences that follow the main one."""
    whim: "Whim | None" = None

    @property
    def kind(self) -> str:
        """open, reveal, decline, override, nudge or leave."""
        return KINDS[self.form]

    def but(self, **changes: object) -> "Act":
        """A copy with these fields changed."""
        return msgspec.structs.replace(self, **changes)

    def worded(self, words: Callable[[str], str]) -> "Act":
        """A copy whose wishes have the words that `words` gives for their text. An empty result changes nothing."""

        def reword(wish: Wish) -> Wish:
            return msgspec.structs.replace(wish, words=words(wish.text) or wish.words)

        return self.but(wishes=tuple(map(reword, self.wishes)), dropped=self.dropped and reword(self.dropped))


class Whim(msgspec.Struct, frozen=True, gc=False):
    """A passing intent that an opening act starts. No slate counts until the customer says `change` at `turn`."""

    turn: int
    change: Act
    wishes: tuple[str, ...]
    """What the customer reveals meanwhile. Before a `switch` these are another product's."""


def is_sound(act: object) -> bool:
    """Whether this is an act that can be spoken. A struct does not check what a user's edit puts in it."""
    return (
        isinstance(act, Act)
        and act.form in KINDS
        and isinstance(act.text, str)
        and isinstance(act.wishes, tuple | list)
        and all(isinstance(wish, Wish) for wish in act.wishes)
        and type(act.excluded) is type(act.asides) is tuple
        and isinstance(act.price_limit, int | float | None)
    )


NUDGE = Act("nudge")
LEAVE = Act("leave")
