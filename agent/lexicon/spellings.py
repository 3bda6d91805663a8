"""The words that the index itself depends on: a change here rebuilds it."""

GLUE = """
a an the and or of to in on at for with by from as is are be been was were it its this that these those you your yours
our we us i me my they their them he she his will can could would may has have had do does so if but than then also
very more most any all each such which who what when where while how there here just into about s t x up percent
closure measures approximately approx item
"""
"""Words that say nothing about a product, or that listings use and shoppers never repeat."""

UNSTEMMED = {
    "shorts": "shorts", "tights": "tights", "flats": "flats", "glasses": "glasses", "heels": "heels",
    "wedges": "wedges",
    "leggings": "leggings", "legging": "leggings", "earrings": "earring", "earring": "earring", "lining": "lining",
    "lined": "lining", "linings": "lining", "liner": "liner", "stockings": "stockings", "slacks": "slacks",
    "boxers": "boxer", "trainers": "trainers", "running": "running", "imported": "imported", "suitable": "suitable",
    "customized": "custom", "customer": "customer", "customers": "customer", "organic": "organic",
    "organizer": "organizer", "organizers": "organizer", "outing": "outing", "evening": "evening", "padded": "padded",
    "padding": "padded", "coating": "coating", "coated": "coating", "bedding": "bedding", "dressy": "dressy",
    "cleats": "cleat", "hooded": "hood", "booties": "booti", "watching": "watching", "watched": "watching",
    "fitness": "fitness", "dressing": "dressing", "dressed": "dressing", "setting": "setting", "tied": "tie",
    "solely": "solely", "shortly": "shortly", "clothing": "clothing", "clothes": "clothing", "topped": "topped",
    "sliding": "sliding", "lightly": "lightly", "hardly": "hardly", "largely": "largely", "plated": "plated",
    "plating": "plated", "scarves": "scarf", "knives": "knife", "shelves": "shelf", "feet": "foot", "calves": "calf",
    "universal": "universal", "university": "university", "skiing": "ski", "skis": "ski", "camis": "cami",
    "comforter": "comforter", "comforters": "comforter",
}  # fmt: skip
"""Words that a stemmer would confuse with another ("shorts" and "short") or fail to join."""

SAME = """
no not non without never wont doesnt dont
women woman womens womans ladies lady female females
men man mens mans male males gents gentlemen gentleman
kids kid children child childrens childs
baby infant newborn
gray grey
color colour colored coloured
jewelry jewellery jewelery
pajamas pyjamas pjs jammies pj
pants trousers trouser slacks
tee tshirt tshirts
hoodie hoody
cami camisole
sneakers trainers
sunglasses sunnies
swimsuit swimwear bathers
backpack rucksack knapsack
handbag purse pocketbook
spandex elastane lycra elastan
rayon viscose
polyester poly
nylon polyamide
aluminum aluminium
fiber fibre
zipper zip zippered zips zipped
drawstring drawcord
sole outsole
insole footbed
stretch stretchy stretchable
comfortable comfy comfort
cozy cosy
wash washable
breathable breathe breathability breath
adjustable adjust
removable detachable
waterproof watertight
inch inches
ounce oz
pound lb lbs
millimeter mm millimetre
centimeter cm centimetre
usa america american
gift present
mom mother mum mommy mama
dad father daddy papa
grandma grandmother granny nana
grandpa grandfather granddad
christmas xmas
bohemian boho
wireless wirefree
synthetic manmade
handmade handcrafted
personalized personalised
moisture moisturewicking
wool woolen woollen
wood wooden
gold golden
sofa couch settee
television tv telly
refrigerator fridge
bicycle bike
phone smartphone cellphone
flashlight torch
diaper nappy
stroller pram pushchair
faucet spigot
"""
"""Each line holds words that mean the same in a listing."""

PARTS = """
upper lining sole insole midsole strap band frame lens shell handle trim collar cuff chain case buckle sleeve blade
cover lid base filling heel
"""

PART_QUALITIES = """
leather suede canvas rubber synthetic textile fabric mesh cotton polyester nylon wool fleece fur silk satin foam eva
plastic metal steel silicone resin wood glass gold silver polycarbonate polyurethane cork aluminum long short
"""
