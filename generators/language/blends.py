"""Materials, alone or as a label's percentages, in a shopper's words."""

import re

from generators.dialogue.dice import Dice
from generators.language.tables import options, table

_ALONE = table("""
cotton: made of cotton|cottony|with a cottony feel|in a natural plant fiber|in that natural stuff tees are made of
polyester: made of polyester|in poly|in a poly material|synthetic, the usual poly kind|made from poly
nylon: made of nylon|in polyamide|in that tough parachute synthetic|in a slick man-made fiber
leather: made of leather|leathery|with a leathery finish|in hide or something like it|in a hide sort of material
wool: made of wool|woolen|woolly|with a woolly feel
spandex: with spandex in it|with lycra in it|with some elastane|with a stretch fiber in it
silk: made of silk|silky|silken|with a silky feel
rayon: made of rayon|in viscose|made from viscose|in that drapey viscose stuff
fabric, textile: made of cloth|in some kind of cloth|in a woven sort of material|cloth
synthetic, manmade, man made: in an artificial material|that isn't a natural material
pu, polyurethane: in a coated synthetic|in a plasticky man-made material
rubber: rubbery|in a rubbery material
plastic, pvc, resin: plasticky|in some kind of plastic
metal: metallic|in some kind of metal
acrylic: in an acrylic material|in that acrylic stuff
""")
_IN_A_BLEND = table("""
polyester: poly|polyester|poly
spandex, elastane, lycra: lycra|elastane|stretch fiber|spandex
rayon, viscose: viscose|rayon
nylon, polyamide: nylon|polyamide
textile, fabric: cloth
synthetic, synthetics: man-made stuff
polyurethane: PU
ethylene vinyl acetate, eva: EVA foam|light foam
thermoplastic elastomers, thermoplastic rubber, tpr: rubbery plastic
manmade, man made: synthetic stuff
""")
_FIBERS = (
    "cotton|polyester|nylon|leather|wool|spandex|silk|rayon|elastane|lycra|viscose|polyamide|acrylic|modal|linen|"
    "cashmere|bamboo|polyurethane|textile|synthetics?|rubber|canvas|mesh|suede|denim|hemp"
)
_FIBER = re.compile(rf"\b(?:(?:faux|pu|vegan|synthetic) )?(?:{_FIBERS})\b")
_SHARE = re.compile(rf"(\d{{1,3}})(?:\.\d+)? ?% ?(?:(?!faux|pu |vegan|synthetic)[a-z-]+ ){{0,2}}?({_FIBER.pattern})")
_JOINERS = re.compile(r"\b(?:and|blend|fabric|material)\b|[\W_]")
_PURE = options("that's nothing but {}|that's {} through and through|made purely of {}|in straight {}|that's only {}")
_MOSTLY = options("that's mainly {} with {} {}|in {} with {} {} mixed in|that's largely {}, plus {} {}")
_MIXED = options("in a mix of {}|that blends {}|made from {} together|that combines {}")


def material_words(text: str, dice: Dice) -> str | None:
    """For lower-case text that names one material, lists several or gives their shares. None for other text."""
    if text in _ALONE:
        return dice.pick(_ALONE[text])
    if shares := _first_blend(text):
        return _blend(shares, dice)
    fibers = _FIBER.findall(text)
    if not fibers or _JOINERS.sub("", _FIBER.sub("", text)):
        return None
    if len(fibers) > 1:
        return dice.pick(_MIXED).format(" and ".join(material_name(fiber, dice) for fiber in fibers[2::-1]))
    return f"with some {material_name(fibers[0], dice)} in the mix" if "blend" in text else None


def material_name(name: str, dice: Dice) -> str:
    """Another name for it, if there is one."""
    return dice.pick(_IN_A_BLEND.get(name, (name,)))


def _first_blend(text: str) -> list[tuple[int, str]]:
    """The shares up to 100%. Later ones describe another color or part."""
    shares: list[tuple[int, str]] = []
    for percent, fiber in _SHARE.findall(text):
        if sum(share for share, _ in shares) + int(percent) > 100:
            break
        shares.append((int(percent), fiber))
    return sorted(shares, key=lambda share: -share[0])


def _blend(shares: list[tuple[int, str]], dice: Dice) -> str:
    most, names = shares[0][0], [material_name(fiber, dice) for _, fiber in shares[:3]]
    if most == 100:
        return dice.pick(_PURE).format(names[0])
    if len(names) == 1:
        return f"that's {'mainly' if most > 50 else 'partly'} {names[0]}"
    if most < 60:
        return dice.pick(_MIXED).format(" and ".join(names))
    amount = dice.pick(("a hint of", "a bit of") if most >= 88 else ("some", "a fair bit of"))
    return dice.pick(_MOSTLY).format(names[0], amount, " and ".join(names[1:]))
