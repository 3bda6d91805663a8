"""A category for a product that has none, from the English words for clothing, shoes and jewelry in its title."""

import re

from harness.inputs.shop.item import Item

# Each category, then the singular words that name it. An underscore stands for a space or a hyphen.
_KINDS = """
    Dresses: dress sundress gown
    Skirts: skirt skort tutu
    T-Shirts: t_shirt tshirt tee
    Shirts: shirt polo henley jersey
    Blouses: blouse tunic
    Tops: top tank cami camisole bodysuit
    Sweaters: sweater jumper cardigan pullover turtleneck poncho
    Hoodies: hoodie hoody sweatshirt
    Jackets: jacket blazer windbreaker
    Coats: coat parka raincoat overcoat
    Vests: vest waistcoat
    Suits: suit tuxedo
    Jumpsuits: jumpsuit romper overall playsuit
    Pants: pant trouser jogger sweatpant chino capri slack
    Jeans: jeans
    Leggings: legging jegging
    Shorts: shorts
    Swimwear: swimsuit swimwear bikini tankini bathing_suit trunks cover_up rash_guard
    Sleepwear: pajama pyjama nightgown nightshirt sleepwear robe bathrobe
    Bras: bra bralette
    Underwear: underwear panties panty briefs boxer thong lingerie shapewear corset
    Socks: sock tights stockings pantyhose
    Costumes: costume
    Outfits: outfit tracksuit
    Boots: boot bootie
    Sandals: sandal flip_flop slides
    Sneakers: sneaker trainers high_tops
    Slippers: slipper
    Shoes: shoe loafer pumps heels flats oxfords clog mule moccasin
    Necklaces: necklace pendant choker locket
    Earrings: earring studs
    Bracelets: bracelet bangle anklet wristband
    Rings: ring
    Charms: charm
    Brooches: brooch pin
    Cufflinks: cufflink cuff_link
    Watches: watch wristwatch
    Watch Bands: watch_band watch_strap watchband
    Sunglasses: sunglass
    Glasses: glasses eyeglasses goggles
    Hats: hat cap beanie beret fedora visor
    Hair Accessories: headband scrunchie barrette hair_clip tiara wig
    Scarves: scarf scarves shawl bandana gaiter
    Face Masks: mask balaclava
    Gloves: glove mitten
    Belts: belt suspenders
    Ties: necktie bow_tie bowtie
    Bags: bag handbag purse tote clutch satchel pouch
    Backpacks: backpack
    Wallets: wallet card_holder
    Keychains: keychain key_chain keyring key_ring
    Umbrellas: umbrella
"""
_AUDIENCE_WORDS = {
    "Women": "women womens women's woman womans ladies lady female",
    "Men": "men mens men's man male",
    "Girls": "girls girl girl's",
    "Boys": "boys boy boy's",
    "Baby": "baby infant newborn toddler",
    "Kids": "kids children",
    "Unisex": "unisex",
}
AUDIENCES = {word: audience for audience, words in _AUDIENCE_WORDS.items() for word in words.split()}

_KIND_OF = {
    word.replace("_", " ") + ending: kind.strip()
    for kind, _, words in (line.partition(":") for line in _KINDS.strip().splitlines())
    for word in words.split()
    for ending in ("", "s", "es")
}
_WORDS = re.compile(r"[^\W\d_]+")
_CLAUSE_END = re.compile(r"[,|(\[–—]|\s-\s|\b(?:with|for)\b")
_MODIFIED = ("sleeve", "sleeves", "cut", "neck", "handle")


def is_kind(words: str) -> bool:
    """Whether these lower-case words only name a kind of product."""
    return words in _KIND_OF


def derived_categories(item: Item) -> list[str]:
    """Such as `["Women", "Dresses"]`; empty where nothing names a known kind of product."""
    texts = [*_CLAUSE_END.split(item.title.casefold()), *item.tags, *item.description[:1]]
    kind = next(filter(None, map(_last_kind, texts)), None)
    if kind is None:
        return []
    about = [*item.options.get("Gender", ()), item.title, *item.tags, str(item.details.get("Department", ""))]
    audiences = (AUDIENCES.get(word) for text in about for word in _WORDS.findall(text.casefold()))
    return [*filter(None, [next(filter(None, audiences), None)]), kind]


def _last_kind(text: str) -> str | None:
    """An English noun phrase ends in its head: a "shirt dress" is a dress, and a "dress shirt" a shirt."""
    words = _WORDS.findall(text.casefold())
    for end in range(len(words), 0, -1):
        kind = _KIND_OF.get(" ".join(words[max(0, end - 2) : end])) or _KIND_OF.get(words[end - 1])
        if kind and (end == len(words) or words[end] not in _MODIFIED):
            return kind
    return None
