"""What a listing's sales talk means to a shopper: each phrase, and what they would say after "something"."""

from generators.language.tables import table

BENEFITS = table("""
waterproof, water proof, watertight, rainproof: that keeps the wet out|that water can't get into|I can get soaked
water resistant, water resistance, water repellent, splash proof: that can take a splash|okay in a bit of drizzle
windproof, wind resistant: that blocks the wind|that a cold breeze won't get through
breathable, breathability, ventilation, ventilated, airflow: that lets air through|airy|that doesn't get stuffy
moisture wicking, wicking, wicks, sweat absorbing: that deals with sweat|that won't stay clammy when I sweat
quick dry, quick drying, fast drying, dries quickly: that isn't damp for long|that dries in no time
lightweight, light weight, ultralight, featherweight: that isn't heavy|that weighs next to nothing|nice and light
durable, durability, long lasting, sturdy, rugged, heavy duty, wear resistant: that will last|tough|that holds up well
comfortable, comfort, comfy, comfortably: that feels good to use all day|easy on the body|that feels pleasant
soft, softness, softer, buttery: gentle to the touch|that isn't scratchy|that feels nice against the skin
stretchy, stretch, stretchable, elasticity: with some give|that moves with me|that gives when I pull it
elastic waist, elastic waistband: with a waist that gives|elasticated round the middle
warm, warmth, insulated, insulation, thermal: that holds the heat in|toasty|that keeps the chill off
cozy, snug: snuggly|nice to curl up in
non slip, anti slip, slip resistant, anti skid, non skid, nonslip, skid resistant: that won't slide about|grippy
traction: that grips the ground|grippy
adjustable, adjusts: I can tighten or loosen|I can set to suit me|that can be made bigger or smaller
removable, detachable: with a part that comes off|with a bit I can take out
reversible: I can turn inside out|that works either way round
foldable, collapsible, packable, folding: that packs down small|that folds away
portable, compact: that takes little room|easy to carry about
flexible, flexibility: that bends easily|that isn't stiff
machine washable, machine wash: that can go in the washer|I can throw in with the laundry
hand wash, hand washing, handwash: that's washed in the sink|that gets washed by hand
easy to clean, easy clean, wipe clean, easy care: that's no trouble to look after|that cleans up without fuss
dishwasher safe: I needn't wash up by hand|that can go in with the dishes
wrinkle free, wrinkle resistant, non iron, no iron: that doesn't crease|I won't have to press
hypoallergenic, sensitive skin, sensitive ears: that won't set off allergies|that won't irritate me
nickel free: with no nickel in it|safe for a nickel allergy
lead free: with no lead in it
bpa free, non toxic, food grade: made of safe stuff|without nasty chemicals
skin friendly: kind to the skin|that won't give me a rash
eco friendly, recycled, sustainable, environmentally friendly: kinder to the planet|with less of a footprint
organic: grown without chemicals|organically produced
handmade, handcrafted, hand crafted, hand made: crafted by a person|that an artisan made|done by hand
personalized, customized, customize, custom, engraved: I can have made my own|with a personal touch
gift box, gift bag, jewelry box, gift packaging: that comes nicely packaged|that arrives ready to give
gift, gifts, present for: that would make a nice present|I could give to someone|good for giving
warranty, guarantee, guaranteed, money back, refund: the seller stands behind|where I'm covered if it goes wrong
customer service, contact us: from a seller who helps if there's a problem|where I can reach the seller
size chart, sizing chart, size guide: with a table of measurements|where I can check the measurements first
true to size: that runs as labeled|that fits like my usual size
one size: that fits pretty much anyone|without separate sizes
plus size: cut for a fuller figure|in the bigger sizes
loose fit, relaxed fit, loose fitting, oversized, roomy, baggy: with plenty of room|that isn't tight
slim fit, bodycon, form fitting, fitted, skinny: cut close to the body|that hugs my shape
regular fit, classic fit, standard fit: with an ordinary cut|neither tight nor baggy
high waist, high waisted, high rise: that sits up above the hips|that comes up high on the tummy
low rise: that sits down on the hips
mid rise: that sits just under the navel
tummy control, shapewear, slimming: that holds my stomach in|that smooths my middle
compression: that squeezes a bit|that holds everything firm
flattering: that makes me look good|kind to my figure
long sleeve, long sleeves, long sleeved: that covers my arms|with sleeves down to the wrist
short sleeve, short sleeves, short sleeved: with sleeves above the elbow|that leaves my forearms bare
sleeveless: that leaves my arms bare|without sleeves
v neck, v neckline: that dips to a point at the neck|with a V at the front
crew neck, crewneck, round neck, crew neckline, scoop neck: with a rounded neckline|that's round at the neck
turtleneck, mock neck, high neck: that covers my throat|that comes up the neck
off shoulder, off the shoulder, strapless: that shows my shoulders|that leaves the shoulders bare
spaghetti strap, spaghetti straps: with thin little straps|held up by skinny straps
hood, hooded: that I can pull over my head in bad weather|with a hood on it
pockets, pocket: with somewhere to put my things|I can stash stuff in
compartment, compartments, card slots, slots: with separate spaces for things|that keeps my stuff sorted
zipper, zip, zippered, zippers: that zips|with a zip on it
drawstring, drawcord: with a cord to pull tight|that cinches with a string
lace up, laces: that I tie up|that ties with laces
slip on, pull on, easy on: I can get on without fastening anything|that goes straight on
hook and loop, velcro: with those sticky rip-open tabs|that does up with velcro
button down, button front, button up, buttons: that buttons|done up with buttons
lobster clasp, lobster claw: with a little spring catch|with a claw catch
magnetic: that holds with a magnet
seamless, flatlock, tagless, tag free: with nothing that rubs|that won't chafe
wire free, wireless bra, wirefree, no underwire: without a wire digging in
underwire: with wire under the cups
memory foam: with foam that molds to me|with that squishy foam that keeps your shape
arch support: that props up my arches|good for the arch of the foot
cushioned, cushioning, cushion, padded, padding: with a bit of squish|that's pillowy|well padded out
shock absorption, shock absorbing, absorbs shock: that softens the impact|that takes the jolt out of each step
supportive, stability: that holds me steady|that gives good support
rubber sole, rubber outsole, rubber soles: with rubber underfoot|rubber-bottomed
steel toe, composite toe, safety toe: that protects my toes|with a hard toe cap
open toe, peep toe: that shows my toes
pointed toe, pointy toe: that comes to a point in front
round toe: rounded at the front
chunky heel, block heel: with a thick heel|with a solid sort of heel
platform, wedge: that gives me some height|built up underneath
faux fur, fuzzy, plush, furry, sherpa: fluffy|with a fluffy feel
fleece: fleecy|with that brushed snuggly stuff
faux leather, pu leather, vegan leather, synthetic leather: in imitation leather|in pleather
genuine leather, real leather, full grain, cowhide: in proper hide|in leather that's the real thing
suede: in that napped sort of hide|with a suede finish
mesh: with netting|in a holey sort of weave
knit, knitted: with a knitted texture
ribbed: with ridges in the weave
satin, silky: smooth and shiny|with a sheen
velvet: velvety|with a short soft pile
chiffon, sheer: floaty and thin|a bit see-through
denim: in jean material|made of jeans fabric
canvas: in heavy woven cloth|in sailcloth sort of stuff
stainless steel, surgical steel: in steel that won't rust|in rustproof metal
sterling silver, 925 silver, 925 sterling: in real silver|in proper silver
gold plated, gold tone, gold plating: with a golden finish|that looks like gold
silver plated, silver tone, rhodium plated: with a silvery finish|that looks like silver
cubic zirconia, rhinestone, rhinestones, crystal, crystals, cz: with sparkly stones|with a bit of bling
sequin, sequins, glitter, sparkle, sparkling, shiny: that catches the light|glittery
alloy: in mixed metal|in some blend of metals
silicone: in that bendy rubbery stuff|rubbery
beads, beaded: strung with little beads|with beadwork
tarnish resistant, anti tarnish, fade resistant, colorfast, no fading: that keeps its color|that won't go dull
scratch resistant, anti scratch: that doesn't scuff easily
polarized: that cuts glare|that takes the dazzle off
uv protection, uv400, upf, sun protection, uva: that shields me from the sun|that blocks the sun's rays
anti fog: that doesn't steam up
rfid: that stops my cards being skimmed|that blocks card scanners
reflective: that shows up in headlights|that gets me seen at night
quartz: with a battery movement
luminous, backlight, night light: I can read in the dark|that lights up
stopwatch, chronograph: I can time things with
rechargeable: I can charge up again|that doesn't eat batteries
bluetooth, cordless: that works without a cable
noise cancelling, noise canceling: that shuts out the din around me
leak proof, leakproof, spill proof: that doesn't drip|that won't spill in my bag
non stick, nonstick: that food doesn't cling to
easy to install, easy to assemble, easy to use: that's simple to get going|that needs no manual
large capacity, spacious: that holds a lot|with loads of space
floral, flower, flowers: flowery|with blossoms on it
striped, stripes, stripe: stripy|with lines across it
plaid, checkered, tartan: in a check pattern|with checks
leopard, animal print, cheetah: with an animal pattern|patterned like a wild animal
camo, camouflage: in an army pattern
polka dot, polka dots: spotty|with spots
solid color, solid colors, solids: that comes in a plain color|available unpatterned
graphic, printed: with a design on it|with something printed on
embroidered, embroidery: with a stitched design|with needlework on it
ruffle, ruffles, ruffled: frilly|with frills
pleated, pleats: with pressed folds
maxi, floor length, ankle length: that reaches my ankles|that goes all the way down
midi, knee length: that ends around the knee or a bit below
vintage, retro: old-school|with an old-fashioned look
boho, bohemian: a bit hippie|with a free-spirited look
elegant, elegance, chic, classy, exquisite: that looks refined|a bit dressy|graceful
stylish, fashionable, trendy: that looks current|in fashion|good-looking
classic, timeless, traditional: that won't date|that never goes out of style
cute, adorable: sweet-looking|that's just darling
sexy: a bit daring|alluring
minimalist, dainty, delicate: understated|that isn't showy
versatile, easy to match, goes with: that works for all sorts|that suits most things
casual, everyday, daily wear, daily use: for ordinary days|for day-to-day
formal, business, office: smart enough for the job|fit for a smart setting
wedding, bridal, bridesmaid: right for when someone gets married|for a marriage celebration
party, parties, prom, cocktail, nightclub: for a night out|for a celebration
halloween, cosplay, costume: for dressing up|for fancy dress
christmas, xmas: for the festive season|for the December holidays
workout, gym, fitness, exercise, training: I can work out with|for getting sweaty
running, jogging: I can go for a run with|for my runs
hiking, trekking, camping: for the trail|for trips into the hills
yoga, pilates: for my stretching class|for mat work
beach, pool, vacation: for a trip to the seaside|for lazy days away
travel, traveling: for trips|to take on the road
winter, cold weather, snow: for the cold months|for when it's freezing
summer, hot weather: for the hot months|for when it's warm out
outdoor, outdoors: for being outside|for the open air
unisex: that suits a man or a woman|for either sex
maternity, pregnancy: for someone expecting|with room for a bump
officially licensed: that's official merchandise|that isn't a knock-off
high quality, premium, top quality: well made|that isn't cheaply made
""")
