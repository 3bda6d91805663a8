"""A product's description, which may be HTML, as plain paragraphs and bullets."""

import html
import re
from collections.abc import Iterator

from harness.inputs.shop.cells import text

_BLOCKS = "p div br hr li ul ol dl dt dd tr table h1 h2 h3 h4 h5 h6 section article blockquote pre"
_BREAKS = frozenset(_BLOCKS.split())
_HIDDEN = ("script", "style")
# `html.parser` takes quadratic time on unclosed tags; no part of this pattern can scan past the next `<`.
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)(?:[\s/][^<>]*+)?>")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>", re.DOTALL)
_ABSURD_REFERENCE = re.compile(r"&#\d{10,}")
_BULLET = re.compile(r"[•●▪✓✔]\s*|[-*–]\s+")


def paragraphs(description: str) -> Iterator[tuple[str, bool]]:
    """Each paragraph that holds text, and whether it is a bullet."""
    parts = _TAG.split(_COMMENT.sub("", description))
    blocks = _blocks(parts) if len(parts) > 1 else ((line, False) for line in parts[0].splitlines())
    for block, listed in blocks:
        paragraph = text(html.unescape(_ABSURD_REFERENCE.sub("", block)))
        bullet = _BULLET.match(paragraph)
        if paragraph := paragraph[bullet.end() if bullet else 0 :]:
            yield paragraph, listed or bool(bullet)


def _blocks(parts: list[str]) -> Iterator[tuple[str, bool]]:
    pending, listed, hidden = [parts[0]], False, False
    for closing, name, following in zip(parts[1::3], map(str.lower, parts[2::3]), parts[3::3], strict=True):
        if name in _BREAKS:
            yield "".join(pending), listed
            pending = []
            if name in ("li", "ul", "ol"):
                listed = name == "li" and not closing
        elif name in _HIDDEN:
            hidden = not closing
        elif name in ("td", "th"):
            pending.append(" ")
        if not hidden:
            pending.append(following)
    yield "".join(pending), listed
