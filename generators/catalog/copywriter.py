"""A product's title, bullets and description. The sentences are model-written."""

from zlib import crc32

from generators.catalog.design import Design
from generators.catalog.dice import Dice

_OWNERS = {
    "Women": ("Women's", "Womens"),
    "Men": ("Men's", "Mens"),
    "Girls": ("Girls'", "Girls"),
    "Boys": ("Boys'", "Boys"),
}
_RECIPIENTS = {
    "Women": ("a sister", "a mother", "a best friend", "a wife", "an aunt", "a teacher", "a grandmother"),
    "Men": ("a brother", "a father", "a best friend", "a husband", "an uncle", "a coach", "a grandfather"),
    "Girls": ("a daughter", "a niece", "a granddaughter", "a classmate"),
    "Boys": ("a son", "a nephew", "a grandson", "a classmate"),
}
_GIFT_DAYS = ("a birthday", "Christmas", "the new year", "a thank-you", "a big milestone", "no reason at all")
_HEADINGS = ("{}: ", "{} - ", "【{}】", "{} – ", "✔ {}: ", "[{}] ")
_GRADES = ("carefully chosen", "high-grade", "dependable", "fine", "responsibly sourced", "durable", "quality")
_MAKES = ("Made of", "Crafted from", "Built with", "We use", "Finished in", "Designed around")
_VERDICTS = (
    *("ready for", "a good choice for", "made for", "just right for", "an easy pick for", "well suited to"),
    *("ideal for", "handy for", "meant for", "a safe bet for", "great for", "a natural fit for"),
)
_PROMISES = (
    "checks every piece by hand before it ships",
    "answers questions within a day",
    "will swap or refund anything that disappoints",
    "packs each order without plastic",
    "has made small batches since its first market stall",
    "backs its stitching and hardware for a full year",
)
_ORIGINS = ("Imported",) * 14 + ("Made in the USA or Imported", "Made in USA")
_PLAIN_BULLET_COUNTS = (0, 0, 0, 0, 1, 1, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 6)

# Fitted so that the intent cards have the kit's shares of unique cards and of each kind of wish.
_MATERIAL_IN_TITLE = 0.2
_STOCK_OPENING = 0.715
_STOCK_BULLET = 0.54
_BRAND_PROMISE = 0.14


class Copywriter:
    """Sellers open with stock bullets that many share, then go on in words of their own."""

    def __init__(self, dice: Dice) -> None:
        self._pick, self._roll = dice.pick, dice.roll
        self._topics = (self._touch, self._material, self._occasions, self._pairing, self._sizing, self._gift)

    def title(self, design: Design) -> str:
        """The title without its shade or size."""
        pick, roll = self._pick, self._roll
        material = f" {design.material}" if roll() < _MATERIAL_IN_TITLE else ""
        name = f"{design.line} {design.cut} {design.touches[0][0]}{material} {design.noun}"
        title = f"{design.brand} {pick(_OWNERS[design.department])} {name}"
        if roll() < 0.5:
            return title
        use = pick(design.goods.uses).title().replace("The ", "the ")
        return f"{title}, {design.mood} {design.touches[1][0]} Design for {use}"

    def bullets(self, design: Design) -> list[str]:
        """At least one bullet: stock ones first, then the brand's own, then this product's."""
        pick, roll = self._pick, self._roll
        bullets = self._stock(design) if roll() < _STOCK_OPENING else []
        if roll() < _BRAND_PROMISE:
            bullets.append(_promise(design.brand))
        heading = pick(_HEADINGS) if roll() < 0.5 else ""
        topics = list(self._topics)
        for _ in range(pick(_PLAIN_BULLET_COUNTS) or not bullets):
            label, text = topics.pop(int(roll() ** 2 * len(topics)))(design)
            bullets.append(heading.format(label.upper()) + text if heading else text)
        return bullets

    def description(self, design: Design) -> list[str]:
        """One or two paragraphs."""
        pick, goods = self._pick, design.goods
        (_, first), _, (_, third), (_, fourth) = design.touches
        story = (
            f"{design.brand} designed {design.thing} with {pick(goods.use_lists)} in mind. The {design.line} line is "
            f"known for its {design.mood.lower()} look, and for a finish that is {pick(goods.feels)}. "
            f"{_sentence(first)}, while {third}. On top of that, {fourth}. It all goes well with {pick(goods.pairs)}."
        )
        return [story] if self._roll() < 0.6 else [story, f"{_promise(design.brand)}."]

    def _stock(self, design: Design) -> list[str]:
        pick, roll = self._pick, self._roll
        bullets = [design.composition] if roll() < 0.9 else []
        bullets += [pick(choices) for choices in (_ORIGINS, *design.goods.basics) if roll() < _STOCK_BULLET]
        return bullets

    def _touch(self, design: Design) -> tuple[str, str]:
        (label, first), (_, second), *_ = design.touches
        pick = self._pick
        joint = "; " if self._roll() < 0.1 else ", and "
        return label, f"{_sentence(first)}{joint}{second}. {_sentence(pick(_VERDICTS))} {pick(design.goods.uses)}"

    def _material(self, design: Design) -> tuple[str, str]:
        pick = self._pick
        stuff = f"{pick(_GRADES)} {design.material.lower()}"
        return "Material", f"{pick(_MAKES)} {stuff} that is {pick(design.goods.feels)}, so {design.thing} will last"

    def _occasions(self, design: Design) -> tuple[str, str]:
        pick = self._pick
        return "Occasions", f"{design.mood} {design.noun.lower()}, {pick(_VERDICTS)} {pick(design.goods.use_lists)}"

    def _pairing(self, design: Design) -> tuple[str, str]:
        pick, goods = self._pick, design.goods
        clause = design.touches[2][1]
        return "Easy to match", f"Try {design.thing} with {pick(goods.pairs)} for {pick(goods.uses)}: {clause}"

    def _sizing(self, design: Design) -> tuple[str, str]:
        sizes = design.goods.sizes
        return "Sizing", (
            f"The {design.line} {design.cut.lower()} {design.noun.lower()} range runs from size {sizes[0]} to "
            f"{sizes[-1]}. Compare the chart with something you already own"
        )

    def _gift(self, design: Design) -> tuple[str, str]:
        recipient, day = self._pick(_RECIPIENTS[design.department]), self._pick(_GIFT_DAYS)
        return "Gift idea", f"Surprise {recipient} with {design.thing} from {design.brand} for {day}"


def _promise(brand: str) -> str:
    return f"{brand} {_PROMISES[crc32(brand.encode()) % len(_PROMISES)]}"


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]
