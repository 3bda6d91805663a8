"""Whether a message gives a wish in the listing's own words."""

import re

_WORD = re.compile(r"[^\W_]+")


def is_verbatim(wish: str, message: str) -> bool:
    """Whether all the wish's words stand in a row in the message. Case, spacing and punctuation hide nothing."""
    words = _WORD.findall(wish.casefold())
    if not words:
        return wish in message
    folded = message.casefold()
    return all(word in folded for word in words) and f" {' '.join(words)} " in f" {' '.join(_WORD.findall(folded))} "
