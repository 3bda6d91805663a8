"""Words that carry no clue, words that negate, and plainer words for a listing's own."""

import re
import unicodedata

from generators.language.tables import table

NEGATIONS = frozenset(
    """no not non never without none nor neither cannot can't don't doesn't won't isn't aren't wouldn't shouldn't
    needn't dont wont avoid anti unlike prevent prevents against except instead goodbye""".split()  # noqa: SIM905
)
NEGATING_ENDINGS = frozenset(("free", "proof", "resistant", "resistance", "repellent"))
"""`rust` is false of something rust free."""

FUNCTION_WORDS = frozenset(
    """a an the and or but of for to in on at by with from into onto over under as is are was were be been being am it
    its it's this that that's these those they them their there there's here you your you'll you're yourself we our us
    i i'll i'm my me he she her his him who which what when where while whether why how will would can could may might
    should must do does did has have had having so such than then too very also just only even if because about
    around through throughout during after before between within up down out off all any each every both some more most
    much many other another one ones own same etc like well really something sort kind bit stuff""".split()  # noqa: SIM905
)
SALES_TALK = frozenset(
    """perfect perfectly great good best better ideal excellent amazing beautiful wonderful nice super ultra extra new
    unique special quality premium superior ultimate exceptional popular favorite suitable various variety available
    feature features featuring featured design designed designs made make makes making use used uses using wear wearing
    worn provide provides providing offer offers offering give gives giving keep keeps keeping help helps allow allows
    allowing ensure ensures include includes including included come comes get gets go goes take takes put add adds
    added look looks looking feel feels feeling love enjoy want need needs choose choice please note tips let show bring
    create creating crafted constructed product products item items material materials occasion occasions easy easily
    enough always ever now sure buy order ordering way time day days thing things fit fits match stay meet says say
    approximately approx measures plus represents holds received runs shows works means believed
    carefully responsibly first surprise ready pick right home
    women women's womens men men's mens""".split()  # noqa: SIM905
)
PLAINER = table("""
outsole: sole|bottom
insole, footbed, sockliner: inner sole|foot pad
midsole: sole layer
upper: top part
waistband: waist
neckline: neck
hem: bottom edge
closure, clasp: fastening|catch
construction: build
fabric, textile: cloth
pendant: hanging piece|charm
symbol, motif, emblem: sign|emblem
pattern: print
dial: face
band: strap
gemstone, gem: stone|jewel
dual, double: twin
triple: three-part
multiple: several
interior, inner: inside
exterior, outer: outside
rear: back
lining, liner: inner layer
stitching, seams: sewing
silhouette: shape
technology, system: tech
storage: space
protection: guard
circular: round
trousers: pants
pants: trousers
sneakers: trainers
purse: handbag
spandex, elastane: lycra
polyester: poly
rayon: viscose
synthetic: man-made
wooden: wood
children, kids: youngsters
pcs: pieces
""")

_TOKEN = re.compile(r"[^\W_]+(?:(?:'|(?<=\d)[./](?=\d))[^\W_]+)*|[^\w\s-]")


def tokens(text: str) -> list[str]:
    """Lower-case words and single marks. Hyphens part words, and decorative letters become plain ones."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).lower().replace("’", "'"))


def with_article(noun: str) -> str:
    """`a belt`, `an apron`."""
    return f"{'an' if noun[:1] in 'aeiou' and not noun.startswith(('uni', 'us', 'one')) else 'a'} {noun}"
