"""Words that are weaker evidence for each other."""

RELATED = """
soft plush cozy gentle smooth fluffy fuzzy
warm insulated thermal warmth cozy
durable sturdy tough rugged strong heavyduty
light lightweight ultralight
stretch elastic flexible
flexible bendy bend
cushion padded cushy cushioned
grip traction tread
waterproof repellent weatherproof
loose relaxed baggy oversized flowy
thin slim skinny spaghetti narrow
thick chunky heavyweight
big large spacious roomy
small mini tiny compact little
shiny glossy polished shine
pretty beautiful cute lovely gorgeous
funny humor novelty joke fun
strap band
drawstring cord rope string
cord rope string
tie drawstring
clasp buckle fastener
fabric textile
inside inner interior lining
outside outer exterior shell
tall height shaft
opening circumference
pocket compartment slot pouch
pack set pcs piece
print pattern graphic design
gem gemstone stone crystal rhinestone
fake faux imitation simulated artificial
real genuine authentic natural
fold foldable collapsible packable
warranty guarantee
support supportive
sweat moisture
smell odor
cheap affordable inexpensive
pajamas sleep sleepwear
swim swimsuit
sport athletic active
blue navy
red burgundy maroon wine crimson scarlet
green olive emerald mint sage
gray charcoal
purple violet lavender lilac plum
brown tan camel chocolate coffee
beige tan khaki cream
white ivory cream
pink blush fuchsia magenta rose
wool merino cashmere
leather cowhide hide lambskin nubuck
wood oak walnut pine teak bamboo
upper top
sole bottom tread
shaft arch
jacket coat
hat cap
necklace pendant
sneakers athletic running walking
sweater pullover cardigan
sweatshirt hoodie
travel journey vacation holiday
beach ocean sea
medical doctor scrub
elegant classy sophisticated refined
everyday basic ordinary
formal business dressy
work job utility professional
novelty gag quirky silly
maternity pregnant bump
designer luxury premium
festival rave concert
wedding bridal bride bridesmaid
package box
dimensions measurement length width
manufacturer maker brand company
personalized custom engraved monogram
handmade artisan craft
eco sustainable recycled environment green planet
safe toxic harmless
wash clean
rust corrosion tarnish stainless
versatile occasion multipurpose
protect shield guard block
absorb soak absorbent
quiet silent noise
fast quick rapid speed
cool cold chill
heat hot
hold fit carry capacity store
easy simple effortless convenient
secure stay firm
flattering slimming shaping
tummy belly stomach abdomen
chest bust
hip butt
arm sleeve
leg inseam
length long
toe front
heel heels
heels pumps stiletto
battery power charge
light glow luminous backlight
picture photo image
metal alloy metallic steel aluminum iron brass
shock impact
pain ache relief sore
bright vivid vibrant
magnetic magnet
"""
"""Near synonyms. Any word of a line is weaker evidence for the first, and the first for any other."""

FAMILIES = """
shoes sneakers boots sandals loafers flats pumps oxfords clogs mules cleats heels moccasins espadrilles
pants jeans leggings sweatpants chinos joggers capris bottom
leggings tights bottom
shirt blouse tee polo tunic henley jersey top
top blouse tee tank cami tunic shirt sweater
jacket parka windbreaker anorak raincoat blazer
coat parka raincoat anorak
bag handbag tote satchel backpack clutch daypack duffel pack
hat beanie fedora beret visor
underwear panties briefs boxers thong undershirt lingerie
swimsuit bikini tankini trunks jammers
bikini tankini
pajamas nightgown sleepshirt
boots booties combat
jewelry necklace earrings bracelet ring pendant anklet brooch
dress gown kaftan
skirt skort
sweater cardigan pullover
leotard bodysuit
luggage suitcase duffel
kids boys girls toddler youth
computer laptop desktop
furniture sofa chair table desk
"""
"""A kind of product, then narrower kinds."""

COVERS = """
kids boys girls toddler
hide leather
nuts peanut almond cashew hazelnut pecan pistachio
dairy milk cheese butter whey
meat beef pork chicken bacon
wood oak teak mahogany plywood
wool merino lambswool
leather cowhide lambskin nubuck
metal steel aluminum brass copper alloy
plastic pvc polypropylene polycarbonate
"""
"""One who rules out the first word of a line rules out the rest."""
