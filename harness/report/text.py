"""Keeps text from catalogs, agents and users as text, wherever it is shown."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$#!@:]")


def safe(text: object) -> str:
    """With each control character, other than line feed and tab, written as its escape."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def clipped(text: str, limit: int) -> str:
    """At most `limit` characters of a longer text: its start and its end, and how much lies between."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} [… {len(text) - limit:,} characters left out …] {text[-(limit // 2) :]}"


def markdown_text(text: object) -> str:
    """One line that Markdown shows as it stands, in a table's cell too."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(safe(text).split()))
