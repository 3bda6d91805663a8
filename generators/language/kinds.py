"""What people call the kinds of product that a clothing, shoe and jewelry shop files under its own headings."""

from generators.language.tables import options, table

KINDS = table("""
t shirts, tees, t shirt: a tee|a tee shirt|a basic tee
tanks camis, tanks tops, tank tops, camis, camisoles: a sleeveless top|a strappy top or a tank|a vest top
blouses button down shirts, blouses: a blouse|a smart top or shirt
tees blouses: a top|a tee or a blouse
casual button down shirts, button down shirts: a relaxed shirt with buttons|a button-up
dress shirts: a formal shirt|a shirt to go with a suit
polos: a polo shirt|a collared tee|a golf-style shirt
henleys: a henley top|a collarless top with a few buttons
tunics: a tunic|a long loose top
shirts: a shirt
tops: a top
swimwear bottoms, bikinis bottoms: the lower half of a swimsuit|some swim bottoms
pullovers: a jumper|a sweater that goes over the head
sweaters: a jumper|a knit top
cardigans: a cardi|a sweater that opens down the front
fashion hoodies sweatshirts, hoodies sweatshirts: a hoody or a sweat top|a sweatshirt, hooded or not
hoodies: a hoody|a hooded top
sweatshirts: a sweat top|a sweatshirt
jerseys: a team shirt|a sports jersey
bodysuits: a bodysuit|a leotard-style one-piece
dresses: a dress|a frock
dresses casual: a day dress|a laid-back dress|a simple frock
dresses cocktail, dresses club night out: a party dress|a dress for an evening out
dresses formal: an evening gown|a dressy frock
skirts: a skirt
skirts casual: a skirt for ordinary days|a laid-back skirt
jeans: a pair of denims|some denim pants|a pair of jeans
pants: some trousers|a pair of slacks
pants casual: some laid-back trousers|a pair of everyday slacks
sweatpants: some joggers|a pair of jogging bottoms|some sweats
leggings: some tight stretchy pants|a pair of leggings
shorts: a pair of shorts|some short pants
shorts casual: some laid-back shorts|a pair of everyday shorts
shorts denim: some jean shorts|a pair of cutoffs
short sets: a matching top and shorts
tracksuits: a jogging suit|a warm-up suit
jumpsuits: an all-in-one outfit|a jumpsuit
rompers: a playsuit|a romper
overalls, bibs pants bibs: some dungarees|a pair of bib overalls
jackets, coats: a jacket or a coat|something to wear on top outside
blazers: a smart jacket|a blazer
vests: a sleeveless jacket|a vest
windbreakers: a thin jacket for windy days|a wind jacket
raincoats: a rain jacket|a coat for wet weather|a mac
anoraks: a hooded weather jacket|an anorak
down jackets parkas, parkas: a puffer or a parka|a big padded coat
active base layers, base layers: a first layer for sports|an under layer for training
thermal underwear bottoms: some long johns|some thermal leggings
undershirts: a top to wear under a shirt|an under vest
briefs: some underpants|some undies
boxer briefs, boxers: some boxer-style underpants|some boxers
boy shorts: some shorts-style undies|some boyshort knickers
panties bikinis: some bikini-cut undies|some bikini knickers
panties: some knickers|some undies
everyday bras: a plain daily bra|a regular bra
sports bras: a workout bra|a bra for exercise
bras: a bra
lingerie: some pretty underthings|some intimate wear
nightgowns sleepshirts, nightgowns: a nightdress|a long shirt or gown to sleep in
sleep lounge sets, pajama sets, pajamas: some PJs|a pair of pyjamas
one piece pajamas, footies: a onesie to sleep in|an all-in-one sleepsuit
sleep bottoms: some PJ pants|some pants to sleep in
sleep tops, sleep lounge tops: a PJ top|a top to sleep in
robes: a dressing gown|a bathrobe
bikinis sets, bikinis: a two-piece for swimming|a bikini
one pieces, swimsuits, swimwear: a bathing suit|something to swim in
jammers: some knee-length swim shorts|some racing swim trunks
trunks, board shorts: some trunks|some shorts for the water
cover ups: something to throw over a swimsuit
scrub bottoms: some hospital work pants|some nurse's trousers
scrub tops: a hospital work top|a nurse's top
scrub jackets: a nurse's warm-up jacket
aprons: an apron|a pinny
costumes: a fancy-dress outfit|something to dress up in
socks: a pair of socks|some socks
no show liner socks: some socks that hide in the shoe|some invisible socks
liners ankle socks: some low little socks|some short socks
athletic socks: some sports socks|some gym socks
slipper socks: some house socks|some thick socks for padding round the house
leg warmers: some warmers for my calves|a pair of legwarmers
tights: some hose|a pair of pantyhose
fashion sneakers: some trendy trainers|some casual kicks
sneakers: some trainers|a pair of kicks
road running, running: some runners|some trainers for jogging
trail running: some off-road runners|some trainers for running in the hills
walking: some shoes for long walks|some trainers to walk in
soccer: some football boots|some cleats
tennis racquet sports: some court shoes|some trainers for tennis
water shoes: some aqua shoes|some shoes for wading
loafers slip ons, loafers: some shoes without laces|a pair of loafers or similar
oxfords: some lace-up dress shoes
mules clogs, clogs, mules: some backless shoes|a pair of clogs or the like
flats: some flat shoes|some shoes without a heel
pumps, heels: some high heels|some heeled shoes
slippers: some house shoes|something for my feet around the house|a pair of slippers
sandals: some open summer shoes|a pair of sandals
sandals flats: a pair of sandals with no heel
heeled sandals, platforms wedges: some summer shoes with some height
sport sandals slides: some sporty sandals|some athletic sliders
slides: some sliders|some slip-in sandals
flip flops: some thong sandals|a pair of flipflops
boots: a pair of boots|some boots
ankle bootie, ankle boots, booties: some short boots|some boots that stop at the ankle
mid calf: some calf-height boots|some boots that go partway up the leg
knee high, over the knee: some tall boots
boots rain: some wellies|some rubber boots for puddles
snow boots: some boots for deep winter
snow cold weather, work snow cold weather: something for snowy days|some gear for freezing weather
outdoor work rain: something for working in wet weather
work safety, industrial construction boots: some protective gear for the job|something safe to wear on site
combat, fashion combat, combat boots: some army-style boots
hiking boots, hiking shoes: some footwear for the trail
shoes: some footwear|a pair of shoes
wrist watches, watches: a watch|a timepiece|a wristwatch
watch bands: a strap for my watch|a replacement watch strap
necklaces: a necklace|something to wear round the neck
pendant necklaces, pendants: a chain with something hanging on it|a pendant
chokers: a tight little necklace
earrings: a pair of earrings|something for my ears
stud: some studs for my ears|some little post earrings
hoop: some hoops for my ears|some ring-shaped earrings
drop dangle: some earrings that hang down|some dangling earrings
earrings ball: some little round studs
bracelets: a bracelet|something for my wrist
bracelets stretch: an elasticated bracelet
bangle, bangles: a rigid bracelet
anklets: an ankle chain
rings: a ring|something for my finger
rings bands, wedding bands: a plain band for my finger|a band-style ring
brooches pins: a pin for my lapel|a brooch
sunglasses: some shades|a pair of sunnies|some dark glasses
belts: a belt|something to hold my pants up
wallets: a billfold|something for my cash and cards|a wallet
passport covers: a passport case|a sleeve for my passport
totes: a big open bag|a shopper bag
top handle bags, satchels: a handbag with a handle|a purse I carry by hand
crossbody bags: a bag that goes across the body|a purse on a long strap
shoulder bags, handbags: a purse|a handbag
clutches, clutches evening bags: a little evening purse
casual daypacks, backpacks: a rucksack|a bag for my back
waist packs: a fanny pack|a bum bag|a belt bag
baseball caps: a ball cap|a peaked cap
sun hats: a hat for shade|a brimmed summer hat
skullies beanies, beanies: a knit cap|a beanie
fedoras: a brimmed hat, trilby style|a fedora
hats, hats caps: a hat|something for my head
headbands: a hair band|a band for my head
bandanas: a kerchief|a bandanna
fashion scarves, scarves: a scarf|a wrap for my neck
cold weather gloves, gloves: a pair of gloves|something to cover my hands
neckties, ties: a tie|a necktie
tie sets: a tie with matching bits
keyrings keychains, keychains: a key fob|something for my keys
folding umbrellas: a collapsible umbrella|a brolly that packs small
water stain treatments: a protector for my shoes
""")

QUALIFIERS = table("""
women, womens, woman, ladies: for a woman|for a lady|in ladies' sizes
men, mens, man: for a man|for a guy|in gents' sizes
girls: for a girl|for my daughter
boys: for a boy|for my son
baby: for an infant|for a newborn
toddler: for a two-year-old|for a little one
kids: for a child|for my kid
teen, juniors: for a teenager|for a high schooler
maternity: for pregnancy|for someone expecting
petite: for a small frame|in petite sizing
tall: for someone tall|cut longer
big, plus: in the larger sizes|for a bigger build
wedding: for a wedding|for the big day
travel: for a trip|for traveling
outdoor: for outside|for the outdoors
school: for class|for school
holiday: for the holidays
resort: for a beach getaway|for a resort stay
festival: for a music festival
vintage: with a retro look|in vintage style
western: in cowboy style|with a western look
designer: from a designer label|from a fancy label
outlet, clearance: from the outlet|on clearance
unisex: for either sex|that suits a man or a woman
arrivals: that's new in|from the latest stock
novelty: that's a bit of fun
active, athletic: for sports|for exercise
medical: for hospital work
""")

DEPARTMENTS = frozenset(
    options("""
    clothing|apparel|accessories|jewelry|lounge|underwear|shapewear|hosiery|outerwear|activewear|swimwear|loungewear
    sleepwear|eyewear|footwear|utility|safety|service|gear|organizers|wraps|mittens|capes|suits|polishes|size""")
)
"""Words that end a heading above the kinds."""
