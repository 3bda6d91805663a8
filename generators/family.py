"""Families of near-duplicate listings, and the reserve that is kept for a last confirmation.

Ledgers store these hashes, so a change to the key needs a ledger migration.
"""

import re
import unicodedata
from hashlib import blake2b

from protocol.card import COLORS

RESERVE_SHARE = 0.2
SMALLEST_CATALOG_WITH_RESERVE = 500

_SIZES = """size sizes sz x xx xxx xs xxs s m l xl xxl xxxl xxxxl small medium large extra plus petite tall big wide
    narrow regular us uk eu inch inches in cm mm ft oz ml"""
_SHADES = """color colors colour colours multicolor multicolour multi navy beige khaki tan ivory cream burgundy maroon
    wine teal turquoise aqua olive charcoal coral mint lavender violet lilac taupe camel nude apricot fuchsia magenta
    indigo mustard gold golden silver rose light dark pale bright deep hot royal sky heather"""
_IGNORED = frozenset((*COLORS, *_SIZES.split(), *_SHADES.split()))
_LETTERS = re.compile(r"[^\W\d_]+")
_DROPPED_MARKS = re.compile("['’\u0300-\u036f]")


def family_key(title: str) -> str:
    """The title's distinct words in order, without case, accents, punctuation, digits, sizes and colours."""
    plain = _DROPPED_MARKS.sub("", unicodedata.normalize("NFKD", title)).casefold()
    return " ".join(sorted(set(_LETTERS.findall(plain)) - _IGNORED))


def family_hash(title: str, product_id: str) -> int:
    """The family as a number. A product whose title leaves no key is a family of its own."""
    return text_hash(family_key(title) or f"\0{product_id}")


def text_hash(text: str) -> int:
    """A stable hash in [0, 2**63), which fits a signed 64-bit column."""
    return int.from_bytes(blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()) >> 1


def in_reserve(family: int, catalog_size: int) -> bool:
    """Whether generated sessions must leave this family alone."""
    return catalog_size >= SMALLEST_CATALOG_WITH_RESERVE and family < RESERVE_SHARE * 2**63
