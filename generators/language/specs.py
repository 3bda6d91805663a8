"""The stock phrases and `Key: value` details of listings, in a shopper's words."""

import re
from collections.abc import Callable

from generators.dialogue.dice import Dice
from generators.language.blends import material_name
from generators.language.tables import options, table

_STOCK = table("""
imported, 进口: that's made overseas|from another country|shipped in from abroad|foreign-made
made in usa, made in the usa, made in america, made in us: that's American-made|produced in the States
made in the usa or imported, made in usa or imported: made either in the States or overseas|from here or from abroad
made in usa and imported, made in the usa and imported: made partly in the States and partly overseas
hand wash only, hand wash: that needs washing by hand|that gets washed in the sink|I'd launder by hand
machine wash: that can go in the washer|I can throw in with the laundry|that survives the washing machine
dry clean only, dry clean: that goes to the cleaners|that needs professional cleaning
do not bleach: that shouldn't be bleached
dry cloth clean: I just wipe with a dry rag
non polarized: with ordinary lenses that aren't polarized
no closure closure, no closure: with nothing to fasten|without any fastening
gold: golden|with a golden look
silver: silvery|with a silvery look
navy: in a very dark shade of blue
beige, khaki, tan: in a sandy sort of shade
turquoise, teal, aqua: in a sea sort of shade
burgundy, maroon: in a dark wine shade
lace: lacy|with a lacy look
fur: furry
elastic: elasticated|with some give
fringe, tassel, tassels: with threads that hang and swing|fringed
crochet: crocheted|with that open hooked stitch
distressed: that looks worn in|a bit ripped and faded
collared: with a collar
tiered: in layers|that falls in layers
festival: for a weekend of live music
patriotic: that shows love of country
activewear: for working out
is discontinued by manufacturer no: that's still being made|still in production|they haven't stopped making
is discontinued by manufacturer yes: they've stopped making|that's out of production
""")
_CLOSURES = table("""
pull on, slip on: I can just tug on|with nothing to do up|that goes straight on
zipper, zip: that zips up|that does up with a zip|with a zip
button: that buttons up|done up with buttons
drawstring: with a cord to pull tight|that cinches with a string
buckle: that buckles|that does up with a buckle
elastic: held on by elastic|that's elasticated
snap: with poppers|with press studs|that snaps together
tie: that I knot shut|that ties
lace up: with laces|that I lace
hook and loop: that does up with velcro|with rip-open tabs
hook and eye: that does up with little hooks|that hooks shut
ear loop: that hooks over the ears|that goes round my ears
""")
_AUDIENCES = table("""
women, womens, woman, ladies, female: for a woman|meant for ladies|from the ladies' section
men, mens, man, male: for a man|meant for guys|from the gents' section
girls: for a girl|meant for a young girl
boys: for a boy|meant for a young lad
unisex, unisex adult, unisex adults: that suits a man or a woman|for either sex
baby girls: for an infant girl
baby boys: for an infant boy
unisex child, unisex kids, kids: for a child|meant for youngsters
unisex baby: for an infant
""")
_PARTS = table("""
sole, outsole: with {} underfoot|with {} on the underside|soled in {}
lining: lined in {}|with {} on the inside
upper: with {} on top|topped in {}
frame: framed in {}|with rims of {}
lens: with lenses of {}
band, strap: that straps on with {}
""")
_NUMBER = r"(\d{1,9}(?:\.\d+)?)"
_WORDS = options("zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve")
_NOT_A_WORD = re.compile(r"[\W_]+")

_Rule = Callable[[re.Match[str], Dice], str | None]
_RULES: list[tuple[re.Pattern[str], _Rule]] = []


def spec_words(text: str, dice: Dice) -> str | None:
    """For lower-case text that is a stock phrase or a known detail. None for other text."""
    if stock := _STOCK.get(_plain(text)):
        return dice.pick(stock)
    for pattern, rule in _RULES:
        if (match := pattern.fullmatch(text)) and (words := rule(match, dice)):
            return words
    return None


def _rule(pattern: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        _RULES.append((re.compile(pattern), rule))
        return rule

    return register


def _says(pattern: str, frames: str) -> None:
    """A rule that only puts the pattern's groups into one of the frames."""
    choices = options(frames)
    _rule(pattern)(lambda match, dice: dice.pick(choices).format(*match.groups()))


def _plain(text: str) -> str:
    return _NOT_A_WORD.sub(" ", text.replace("'", "")).strip()


def _about(amount: str, unit: str, dice: Dice) -> str:
    value = float(amount)
    if value < 0.95:
        return f"less than one {unit}"
    rounded = round(value)
    count = _WORDS[rounded] if rounded < len(_WORDS) and dice.chance(0.7) else str(rounded)
    units = unit if rounded == 1 else unit + ("es" if unit == "inch" else "s")
    return f"{dice.pick(('about', 'roughly', 'around'))} {count} {units}"


@_rule(r"([a-z][a-z &-]{1,25}) closure")
def _closure(match: re.Match[str], dice: Dice) -> str:
    kind = _plain(match[1].replace("&", "and"))
    return dice.pick(_CLOSURES.get(kind) or (f"that does up {kind} style", f"with the {kind} sort of fastening"))


@_rule(r"(?:department|gender|suggested users) ?: ?(.{1,30})")
def _audience(match: re.Match[str], dice: Dice) -> str:
    return dice.pick(_AUDIENCES.get(_plain(match[1])) or (f"meant for {_plain(match[1])}",))


@_rule(rf"(?!no |non|not |without )((?:[a-z/&+-]+ ){{1,3}})({'|'.join(_PARTS)})")
def _part(match: re.Match[str], dice: Dice) -> str | None:
    name = _plain(match[1].replace("/", " and "))
    if name.endswith(("ble", "ed", "ing", "slip", "resistant", "soft", "flat", "full", "wide")):
        return None
    return dice.pick(_PARTS[match[2]]).format(material_name(name, dice))


@_rule(rf"(heel|shaft|platform|boot opening)(?: measures| height)[a-z :]*{_NUMBER} ?(?:\"|''|”|#?inch|in\b).*")
def _height(match: re.Match[str], dice: Dice) -> str:
    frames = {
        "heel": "that lifts my heel {}|with {} of heel",
        "shaft": "that goes {} up the leg|that rises {} from the foot",
        "platform": "with {} of sole under the toes|built up by {}",
        "boot opening": "that's {} round at the top",
    }
    return dice.pick(options(frames[match[1]])).format(_about(match[2], "inch", dice))


@_rule(rf"(package|product|item) dimensions[a-z ]*: ?{_NUMBER} x {_NUMBER} x {_NUMBER} inches(?:; {_NUMBER} (\w+)s)?")
def _dimensions(match: re.Match[str], dice: Dice) -> str:
    longest = _about(max(match[2], match[3], match[4], key=float), "inch", dice)
    size = f"that comes in a parcel {longest} long" if match[1] == "package" else f"that's {longest} at its longest"
    return f"{size}, weighing {_about(match[5], match[6], dice)}" if match[5] and dice.chance(0.6) else size


@_rule(rf"(?:item |package )?weight ?: ?{_NUMBER} (ounce|pound|gram|kilogram)s?")
def _weight(match: re.Match[str], dice: Dice) -> str:
    return f"that weighs {_about(match[1], match[2], dice)}"


@_rule(rf"budget around \$(from )?{_NUMBER}")
def _budget(match: re.Match[str], dice: Dice) -> str:
    frames = "that starts at {}" if match[1] else "that costs {}|priced at {}|for {}"
    return dice.pick(options(frames)).format(_about(match[2], dice.pick(("dollar", "buck")), dice))


_says(r"colou?r ?: ?([a-z][a-z /-]{1,30})", "in {0}|that comes in {0}|in some shade of {0}|{0}")
_says(r"([a-z]+ or [a-z]+)", "in either {0}|in {0}, whichever")
_says(r"date first available ?: ?([a-z]+) \d+, (\d{4})", "that came out in {1}|first sold around {0} {1}|from {1}")
_says(r"(?:item )?(?:model|part) (?:number|name) ?: ?(.{1,40})", "with the code {0}|that goes by {0}|labeled {0}")
_says(r"(?:manufacturer|brand|brand name|vendor) ?: ?(.{1,40})", "from {0}|made by {0}|that {0} makes")
_says(r"(?:country of origin ?: ?|made in )(?:the )?([a-z]+)", "that comes from {0}|produced in {0}")
_says(r"design(?:ed)? in (?:the )?([a-z]+)", "that was dreamed up in {0}")
_says(r"size ?: ?([^:;]{1,20})", "in a {0}|that comes in {0}")
_says(r"(\d+)[ -]year battery", "that runs {0} years on one battery")
_says(r"(?:pack|set) of (\d+)", "that comes {0} at a time|with {0} in the package")
_says(r"(\d+)[ -](?:pack|pieces?|pcs)", "that comes {0} at a time|with {0} in the package")
_says(r"shaft measures approximately ([a-z]+)[ -](high|calf|top) from arch", "that's {0}-{1} on the leg|cut {0} {1}")
_says(rf"(heel|shaft|platform) measures approximately {_NUMBER} centimeters.*", "with {1} cm or so of {0}")
_says(r"(?!no |non)([a-z]+(?: [a-z]+)?) (?:print|pattern)", "patterned with {0}|with {0} in the design")
_says(r"(?!no |non)([a-z]+(?: [a-z]+)?) style", "with that {0} look|with a touch of {0} about it")
_says(r"(?!no |non)([a-z]+)[ -]shaped?", "in the form of a {0}|shaped like a {0}")
_says(r"(?:compatible with|fits) ([^:;.]{1,30})", "that works with {0}|I can use with {0}")
