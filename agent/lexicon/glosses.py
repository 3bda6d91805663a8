"""What kinds of product are, for a shopper who describes one and does not name it."""

GLOSSES = """
sneakers: casual gym canvas lace sporty street court
active athletic: gym workout exercise sport training
walking: walk stroll sneakers shoes standing errands
running: jog run marathon sneakers race runner treadmill
road: pavement street tarmac asphalt
trail: hike dirt mountain terrain woods offroad muddy
hiking: trek mountain trail hill climb
tennis racquet: court squash badminton pickleball padel racket
soccer: football cleat pitch futsal
boots: ankle calf foot
combat: army military tactical punk soldier
bootie: ankle short low chelsea
calf: shin tall mid riding
snow: winter cold ice ski warm
rain: wet puddle rubber waterproof storm
safety industrial construction: steel toe protective work job site warehouse factory builder
slippers: house home indoor bedroom foot cozy warm fuzzy
loafers: slip penny moccasin boat driving laceless
flats: ballet flat ballerina low pumps
pumps heels: stiletto high court heel dressy
mules clogs: backless slip garden nurse wooden open crocs
sandals: summer open toe beach strappy
slides: slider slip pool shower sandals
flops: thong beach pool toe shower sandals
oxfords: formal dress lace office brogue
tee: casual basic sleeve graphic crew
tunic: long loose flowy top leggings longline
blouse: dressy office smart button top
button: collar oxford flannel
polo: collar golf pique
tank cami: sleeveless strap strappy spaghetti vest
undershirt: under vest beneath base
jersey: team sport football fan cycling kit
bodysuit: snap leotard onesie
pullover sweater: knit wool warm jumper woolly
cardigan: knit button open front
hoodie sweatshirt: hood fleece sweater
jacket coat: outer outside warm layer
raincoat anorak: rain wet waterproof dry storm hood
windbreaker: wind light shell breeze
parka: puffy winter warm padded cold insulated
blazer: suit smart formal office tailored
vest: sleeveless warmer
cape: cloak shawl poncho wrap shoulder
jeans: denim pants
denim: jean
leggings: tight stretch yoga pants
tights: sheer leg stockings
sweatpants: jog lounge fleece tracksuit gym sweat
tracksuit: jog sweat matching warm suit track training set
shorts: short summer bermuda knee
overalls bibs: dungarees overalls bib strap
jumpsuit romper: piece onesie outfit boiler catsuit
formal: gown evening gala prom ball
club: party night dancing
scrub: nurse hospital medical doctor clinic dental vet uniform
apron: cook kitchen chef bake barista waiter pinny
sleep: bed night pajamas nap
nightgown: sleep bed night dress gown
robe: bath shower spa towel gown
footies: foot sleeper baby sleepsuit
lingerie: sexy lace intimate bedroom underwear
bra: bust chest support cup
briefs panties: underwear
shapewear: slimming tummy control girdle shaper
thermal layer: under warm ski cold thermal
socks: foot ankle toe
liner: invisible hidden low footie
bikini: swim beach pool piece swimsuit
jammers: swim trunks shorts swimsuit lap race competition
swim: pool beach swimsuit
hat: head brim
sun: brim shade beach straw floppy
beanie: knit winter warm wool head hat
fedora: trilby panama brim felt gangster
baseball: trucker snapback peak
headband: hair head forehead sweatband
bandana: head neck kerchief headscarf square cloth wrap
scarf: neck wrap shawl pashmina
gloves mittens: hand finger warm
earmuffs: ear warm
mask: face mouth nose
belt: waist buckle
tie necktie: suit formal neck cravat
sunglasses: sun eye glare uv aviator tinted
umbrella: rain dry parasol
folding: collapsible compact foldable
backpack daypack: back school book laptop hike carry
tote: shopping shopper grocery carry
handle satchel: handbag carry
crossbody: across shoulder sling body
waist: hip fanny belt
drawstring: cinch sack
wallet: cash money card coin bill
passport: document travel
luggage suitcase: trip travel wheel flight
packing: suitcase cube tidy
tag: label name id
necklace: neck chain
pendant: charm hang chain locket medallion
strand: bead pearl string
link: chain
earrings: ear lobe
stud: post small tiny
hoop: round circle loop huggie
dangle: hang long chandelier
ball: bead round sphere
ring: finger engagement
bracelet bangle: wrist arm
anklet: ankle
brooch: pin lapel
tunnel: gauge plug stretcher ear piercing
screw: nose piercing
tower: stand display tree holder
watch: time wrist
tree: shaper stretcher shape
treatment: spray protector waterproof cleaner
repair: fix tool remover
outlet: clearance discount sale bargain
designer: luxury premium posh upscale
resort: vacation holiday cruise tropical
western: cowboy cowgirl rodeo country ranch
vintage: retro antique
petite: short small
big: large plus
juniors: teen
toddler baby: little tot
boys: lad son kids
girls: lass daughter kids
kettle: boil water tea
pan skillet: fry cook egg sear
pot saucepan: soup stew pasta boil cook
knife: cut chop slice
mug: cup drink coffee tea
bottle: drink water flask
blender: smoothie puree shake
toaster: toast bread
microwave: reheat
refrigerator: cold food chill
vacuum: hoover dust carpet floor clean
fan: cool breeze air
heater: warm heat
grill: barbecue bbq
lamp: light read bedside
flashlight: dark light
sofa chair stool: sit seat
desk: write study work office
bed mattress pillow: sleep
blanket duvet: warm throw
towel: dry bath
rug: floor mat
curtains: window
shelf bookcase: book storage
dresser cabinet: drawer storage cupboard
clock: time alarm wake
vase: flower
headphones earbuds headset: music listen ear podcast
speaker: music sound loud
microphone: record sing podcast
camera: photo picture video
charger: charge power battery
router: wifi internet
monitor: screen display
keyboard: type typing
laptop: notebook computer
printer: print scan
drill: hole screw
hammer: nail
ladder: climb reach
tent: camp shelter
helmet: head protect
dumbbell: weight lift
pen notebook: write note journal
stroller crib diaper: baby
leash: dog walk lead
shampoo conditioner: hair
lotion moisturizer: skin dry cream
perfume: scent fragrance smell cologne
razor: shave beard
toothbrush: teeth tooth
sunscreen: sunburn spf sun
cookies: biscuit snack
candy: sweets
"""
"""Words of a category's name, then after the colon the words that people describe it with."""
