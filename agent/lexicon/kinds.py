"""Kinds of product. The catalog's own category names add to these."""

KINDS = """
shoes, boots, booties, sneakers, sandals, slippers, loafers, flats, heels, pumps, oxfords, clogs, mules, moccasins
henley, brogues, culottes, kaftan, bodystocking, balaclava, gaiter, sarong, kilt
espadrilles, cleats, slides, flip flops, shirt, blouse, tunic, polo, cami, sweater, cardigan, pullover, hoodie
sweatshirt, jacket, coat, parka, blazer, vest, raincoat, windbreaker, anorak, poncho, cape, dress, gown, skirt, skort
pants, jeans, leggings, shorts, capris, sweatpants, chinos, overalls, jumpsuit, romper, bodysuit, leotard, suit, tuxedo
tracksuit, jersey, uniform, costume, scrubs, apron, pajamas, nightgown, robe, kimono, lingerie, bra, bralette, panties
underwear, briefs, boxers, thong, undershirt, shapewear, corset, socks, tights, stockings, pantyhose, leg warmers
swimsuit, bikini, tankini, trunks, wetsuit, hat, cap, beanie, fedora, beret, visor, headband, bandana, scarf, shawl
gloves, mittens, earmuffs, mask, belt, suspenders, necktie, bow tie, cufflinks, sunglasses, glasses, goggles, umbrella
bag, handbag, tote, satchel, clutch, backpack, wallet, briefcase, suitcase, luggage, duffel, keychain, lanyard, wig
necklace, pendant, choker, locket, earrings, bracelet, bangle, anklet, ring, brooch, jewelry, watch, smartwatch, tiara
laptop, computer, tablet, phone, monitor, keyboard, mouse, printer, camera, headphones, earbuds, headset, speaker
television, charger, router, microphone, projector, sofa, chair, desk, bed, mattress, pillow, blanket, duvet, towel, rug
curtains, lamp, mirror, shelf, bookcase, cabinet, dresser, stool, clock, vase, candle, pan, skillet, pot, kettle, knife
mug, bottle, blender, toaster, microwave, oven, refrigerator, vacuum, fan, heater, grill, drill, hammer, wrench, ladder
tent, bicycle, helmet, racket, dumbbell, treadmill, skateboard, kayak, flashlight, toy, doll, puzzle, book, novel
notebook, pen, guitar, piano, stroller, crib, diaper, leash, shampoo, conditioner, lotion, perfume, lipstick, soap
razor, toothbrush, sunscreen, moisturizer, cleanser
"""

ACCESSORIES = """
box case rack holder organizer stand cover cleaner polish kit band charger cable adapter laces insoles trees hanger tray
liner protector mount pouch tag clip brush refill filter battery
"""
"""After another noun these name the product: a jewelry box is no jewelry."""

MISLEADING = "boy shorts, panties bikinis, water shoes, scrub jackets, bib pants, sleep tops"
"""One who asks for the last word alone does not mean these."""

OTHER_NAMES = """
t shirt, tee, tee shirt > shirt tee
top > top|shirt|blouse|tee
tank, tank top, singlet, muscle shirt, sleeveless top > tank
tunic top > tunic
crop top > crop top
polo shirt, golf shirt > polo
button (up|down) shirt, button downs, collared shirt > button down shirt
hooded (sweater|top|jumper) > hoodie
short (pants|trousers) > shorts
(denim|jean) (pants|trousers), denims > jeans
sweatsuit, (sweat|jogging|track|warm up) suit > tracksuit
cloak > cape
sliders > slides
chukkas > chukka boots
alpargatas > espadrille sandals|flats|loafers
jumper > sweater|pullover
hooded sweatshirt > hoodie
joggers, sweats, track pants, tracksuit bottoms, sweat pants, jogging (bottoms|pants) > sweatpants|joggers
yoga pants > yoga leggings|pants
dungarees > overalls
playsuit > romper
frock, sundress > dress
nightie, nighty, nightdress, nightshirt, night (gown|shirt|dress), sleep shirt > nightgown|sleepshirt
sleepwear, nightwear, loungewear, something to sleep in > sleep|pajamas|lounge
pajama (bottoms|pants) > sleep|pajamas bottoms|pants
pajama (top|shirt) > sleep|pajamas top
pajama set > set sleep|pajamas
onesie > onesie|bodysuit|pajamas
bathrobe, dressing gown, housecoat > robe|bathrobe
undies, underpants > underwear|panties|briefs
boxers, boxer (shorts|briefs) > underwear boxer|briefs
knickers > panties
brassiere > bra
long johns, thermals, long underwear > thermal underwear
base layer > base layer
invisible socks > show|liner socks
hosiery, nylons > hosiery|tights|pantyhose
bathing suit, swimming costume, swim suit > swimsuit|swim
(swim|swimming|board) shorts > swim trunks|shorts
(swim|swimming|bathing) trunks, speedos > swim trunks|jammers
rain (jacket|coat), mac, slicker > raincoat|rain
puffer, puffer (jacket|coat), puffy (jacket|coat) > down|puffer jacket|coat
waistcoat, gilet > vest
sport coat, sports jacket, suit jacket > blazer
outerwear > jacket|coat
footwear > shoes
cross trainer, trainer, kicks, tennies, gym shoes, plimsolls > sneakers|athletic
runners > running shoes
wellies, wellingtons, galoshes, gumboots > rain boots
moccasins, mocs > moccasins|loafers
(boat|deck|driving) shoes > boat|driving loafers
(ballet|ballerina) (shoes|pumps), mary janes > ballet|mary flats
wedges > wedge wedges|sandals|pumps
espadrilles > espadrille sandals|flats|loafers
basketball shoes > basketball sneakers|athletic
(skate|skateboard) shoes > skate|skateboard sneakers
high tops > high sneakers
(diving|swim|aqua|barefoot|beach) shoes > water shoes
breeches, jodhpurs, khakis, cords > pants
jeggings > leggings|jeggings
capri pants > capris|pants
pea coat, peacoat, overcoat, topcoat, trench > coat
house shoes > slippers
slip ons > slip|loafers
high heels, stilettos > pumps|heels
ballet flats, ballerinas > flats
(ball|baseball) (cap|hat) > baseball cap
(woolly|wooly|knit|winter|stocking) (hat|cap), toque > beanie
sunhat > sun hat
shades > sunglasses
spectacles, specs, eyeglasses, eyewear > glasses|eyewear|eyeglasses
hairband, hair band > headband
neckerchief, kerchief, bandanna, neck gaiter > bandana|gaiter
face (covering|mask) > mask
wristwatch, wrist watch, timepiece > wrist watch
watch (strap|band), watchband > watch band
ear rings > earrings
studs > stud
hoops > hoop
fanny pack, bum bag, belt bag, hip pack, waist bag > waist pack
book bag, bookbag, school bag, daypack > backpack|daypack
tote bag > tote
(cross body|crossbody) (bag|purse|) > crossbody bag
billfold > wallet
card holder, cardholder > card case|holder
passport (holder|case|wallet|sleeve) > passport cover|holder
packing cubes > packing organizer|cube
key (ring|chain|fob), keyring > keychain|keyring
two piece (swimsuit|bathing suit) > bikini
bikini > swim|swimsuit bikini
flat shoes > flats
sandles, sandels > sandals
earings > earrings
neckless > necklace
brolly > umbrella
fancy dress > costume
earphones > headphones|earbuds
frying pan > skillet|pan
comforter, quilt > duvet|comforter|quilt
carpet > rug|carpet
drapes > curtains
"""
"""Everyday names, then after `>` what a listing would say. There `a|b` means either word."""
