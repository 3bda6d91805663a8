"""Bullets for a product that has none, so that its customer has something true and useful to ask for.

They depend on the product alone: an edit elsewhere in the catalog changes no one else's wishes.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from harness.inputs.shop.item import Item
from harness.inputs.shop.kinds import AUDIENCES, is_kind
from protocol.card import COLORS, MATERIALS, MAX_WISH_LENGTH

_ENOUGH = 4
_DESCRIPTION_READ = 5000
_TITLE_PHRASE_WORDS = 4
_WORDS = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_TITLE_BREAK = re.compile(r"[,|()\[\]–—;]|\s[-/]\s|\b(?:with|for)\b", re.IGNORECASE)
_BACK_OFFICE = re.compile(
    r"\b(?:ship|ships|shipping|delivery|returns?|refunds?|sale|clearance|discount|promo|arrivals?|best ?sellers?"
    r"|featured|stock|pre-?order|dropship\w*|issues?|import|warehouse|contact us|click|https?)\b|^new$|[_@]|::",
    re.IGNORECASE,
)
_DESCRIPTIVE = re.compile(r"style|pattern|closure|feature|theme|shape|fit|neck|sleeve|occasion|material|fabric", re.I)
_NOT_A_WISH = re.compile(r"size|gender", re.IGNORECASE)
_COMPOSITION = re.compile(rf"\d{{1,3}}% ?(?:[a-z]+ )?(?:{'|'.join(MATERIALS)})\b", re.IGNORECASE)
_ON_THE_CARD = frozenset((*COLORS, *MATERIALS))


def derived_features(item: Item) -> list[str]:
    """The description's own bullets, then tags, options and details; failing those, sentences and the title."""
    description = " ".join(item.description)[:_DESCRIPTION_READ]
    tags = _ranked_tags(item, description)
    facts = {**{name: ", ".join(values) for name, values in item.options.items()}, **_descriptive_details(item)}
    features = [bullet for bullet in item.bullets if _is_sayable(bullet)]
    features += [tag for tag in tags if tag.casefold() not in _ON_THE_CARD]
    features += [
        f"{name}: {value}"
        for name, value in facts.items()
        if not _NOT_A_WISH.search(name) and value.casefold() not in _ON_THE_CARD
    ]
    features += islice(_sentences(item), max(0, _ENOUGH - len(features)))
    if not features:
        features += islice(_title_phrases(item), _ENOUGH)
    # The card opens with the first material and color in the listing. Named here, the product's own come before
    # a heading such as "Fabric & care" and advice such as "wear it with white sneakers".
    features += [tag for tag in tags if tag.casefold() in _ON_THE_CARD]
    features += _COMPOSITION.findall(description)[:1]
    return list(dict.fromkeys(features))


def _descriptive_details(item: Item) -> dict[str, str]:
    return {name: str(value) for name, value in item.details.items() if value and _DESCRIPTIVE.search(name)}


def _ranked_tags(item: Item, description: str) -> list[str]:
    """The tags that describe the product. Those that its own text bears out come first, and phrases before words.

    Among tags in lower case, one with capitals that the text lacks is most often a supplier or a collection.
    """
    title, description = _spaced(item.title), _spaced(description)
    category = _spaced(" ".join([*item.categories, item.store])).replace("s ", " ")
    ranks: dict[str, tuple[tuple[bool, ...], str]] = {}
    for tag in item.tags:
        words = _tag_words(tag)
        if words and (stem := words.replace("s ", " ")) not in category:
            unproven = words not in title and words not in description
            vague = is_kind(words.strip()) or (unproven and not tag.islower())
            ranks.setdefault(stem, ((vague, unproven, words not in title, words.count(" ") < 3), tag))
    return [tag for _, tag in sorted(ranks.values(), key=lambda ranked: ranked[0])]


@lru_cache(maxsize=8192)
def _tag_words(tag: str) -> str:
    """Empty for a tag that no customer would ask for."""
    words = _spaced(tag)
    return words if _is_sayable(tag) and words.strip() not in AUDIENCES else ""


def _sentences(item: Item) -> Iterator[str]:
    bullets = set(item.bullets)
    for paragraph in item.description:
        if paragraph not in bullets:
            for sentence in _SENTENCE_END.split(paragraph):
                if _is_sayable(sentence) and not sentence.endswith((":", "?")):
                    yield _shortened(sentence.rstrip(".!"))


def _title_phrases(item: Item) -> Iterator[str]:
    for part in _TITLE_BREAK.split(item.title.removeprefix(item.store)):
        words = [word for word in part.split() if word.casefold() not in AUDIENCES and any(map(str.isalnum, word))]
        for start in range(0, len(words), _TITLE_PHRASE_WORDS):
            phrase = " ".join(words[start : start + _TITLE_PHRASE_WORDS])
            if _is_sayable(phrase) and not is_kind(phrase.casefold()):
                yield phrase


def _is_sayable(text: str) -> bool:
    """Not a code, a row of a size chart or a word about the shop."""
    return 2 * sum(map(str.isalpha, text)) > max(len(text), 4) and not _BACK_OFFICE.search(text)


def _shortened(sentence: str) -> str:
    return sentence if len(sentence) <= MAX_WISH_LENGTH else sentence[:MAX_WISH_LENGTH].rsplit(" ", 1)[0]


def _spaced(text: str) -> str:
    return f" {' '.join(_WORDS.findall(text.casefold()))} "
