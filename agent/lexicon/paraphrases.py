"""How people put what listings say. The notation is that of `kinds.OTHER_NAMES`."""

_MADE = "(made|manufactured|produced|sourced)"
_MOST = "95|90|92|96|97|98|94|93|88|85|80"
_LITTLE = "5|2|3|4|1|6|8|7|10"

PARAPHRASES = {
    "material": """
        (faux|fake|vegan|imitation|artificial|synthetic) leather, pleather > faux|pu|vegan|synthetic leather
        leatherette > faux|pu|vegan|synthetic leather
        (fake|artificial|imitation) fur > faux fur
        (real|actual|true|authentic) leather > genuine|real|100 leather
        man made, artificial > synthetic
        cloth > textile|fabric|cloth
        jean material > denim
        netting, netted > mesh|net
        ethylene vinyl acetate, eva (foam|) > eva|ethylene
        rubbery > rubber
        woolly, wooly > wool
        silky > silky|silk|satin
        lacy > lace
        cz > zirconia|cz
        gore tex, goretex > gore|goretex
    """,
    "color": """
        navy blue, dark blue, midnight blue > navy|blue
        off white > ivory|cream|white
        multi (color|colored), colorful, rainbow > multicolor|colorful|rainbow|multi
        gold (tone|toned|colored) > gold tone
        silver (tone|toned|colored) > silver tone
    """,
    "size": """
        (extra|x) large > xl
        (extra|x) small > xs
        (xx|2 x|extra extra) large, 2 xl > xxl
        (xxx|3 x) large, 3 xl > xxxl
        curvy, full figured > plus size
        wide feet > wide
    """,
    "style": """
        no (back|heel strap), open back > backless|mule|open
        (high|higher) waisted, sits high on the waist > high waist|rise
        roomy, not (too|) tight > loose|roomy|relaxed
        snug, form fitting, figure hugging, close fitting, body hugging > fitted|slim|snug|bodycon|tight
        dressy, fancy, classy, posh > dressy|elegant|formal|fancy|classy
        too (high|tall) > high
        laid back > casual
        stylish, trendy, fashionable > fashion|stylish|trendy|fashionable
        flowery, flowered, flower (print|pattern) > floral|flower
        stripy, stripey > striped
        checked, checkered, tartan > plaid|checkered|tartan
        sparkly, glittery, bling > sparkle|glitter|sequin|sparkly|rhinestone
        old school, old fashioned > vintage|retro|classic
        dangly, dangling, hang down > dangle|drop
        see through > sheer|transparent|see
        (low cut|cut low|low top|below the ankle) > low top|cut
        halfway, half way, midway, partway > mid
        (up to|reaches|reach|to) (the|my) knee > knee
        roll neck, polo neck > turtleneck
        round neck > crew|round neck
        vneck > v neck
        crewneck > crew|crewneck neck
    """,
    "use_case": """
        work out, working out, exercise, exercising, fitness > workout|fitness|exercise|gym|athletic|active
        day to day, every day, daily > everyday|daily|casual
        rainy, wet weather, downpour, drizzle > rain
        snowy > snow
        chilly, freezing, wintry > cold|winter
        outside, outdoorsy, great outdoors > outdoor
        (around|in) the house, at home > indoor|house|home|lounge
        bedtime, for bed, sleeping > sleep
        pregnant, pregnancy, expecting > maternity|pregnancy
        breastfeeding > nursing|breastfeeding
        night out, clubbing, going out > club|party|night
        (job|building|construction) site > construction|work
        trekking, hikes > hiking|trekking
        (for|on) (my|a|long|morning|) (run|runs|jog|jogs) > running
        year round, all year, any season > season|year
    """,
    "feature": f"""
        abroad, overseas, offshore, foreign, import, internationally, (another|different|other) country > imported
        {_MADE} elsewhere, outside (of|) the (us|usa|country|states) > imported
        (not|isnt|wasnt) {_MADE} (locally|domestically|here) > imported
        (not|isnt|wasnt) {_MADE} in (this country|the us|the usa|america|the states) > imported
        inch and a half > 1.5 inch
        (made|built|produced) in the (us|states|united states|u s), (us|usa|domestically|locally) made > made usa
        (made|produced) (domestically|locally|here|stateside), domestic, made in (the|) usa > made usa
        the states, united states, stateside > usa
        pure, purely, entirely, completely, wholly, fully, nothing but, solely, exclusively, through and through > 100
        mostly, mainly, largely, primarily, predominantly, chiefly, (nearly|almost) (all|entirely|pure) > {_MOST}
        (touch|hint|bit|trace|dash|smidge|small amount|splash|pinch) of, a little > {_LITTLE}
        mix, mixed, mixture, combination, combo > blend|mix
        half and half, fifty fifty, even (mix|split|blend), equal parts > 50
        (pull|pulls|tug|slip|slide|throw) (it|them|) (right|straight|) (on|over my head|over the head) > pull|slip
        pull (it|them|) (right|straight|) on, pullon > pull
        slip (it|them|) (right|straight|) (on|into), step into > slip
        (no|doesnt need) (fasteners|closure) > no
        velcro, hook and loop, touch fastener > velcro|hook loop|velcro
        laces, lace up, laces up, shoelaces, laceup > lace
        poppers, press studs > snap
        (pull|draw) (cord|string), cinch > drawstring
        elasticated, elasticized > elastic
        underneath, underfoot, underside, bottomed > sole|bottom
        machine wash, washing machine > machine wash
        washer, (in|into|through) the (wash|washing machine|machine|laundry) > machine wash
        (wash|washed|washing|cleaned|laundered) (it|them|) by hand, handwash, hand wash > hand wash
        (dry|to the) cleaners, professionally cleaned, dry clean > dry clean
        in the dryer > tumble|dryer dry
        (air|line|hang|drip) dry, hang (it|them|) (up|out|) to dry > hang|line|air dry
        by hand > hand
        keeps (the|) (water|rain) out, keeps my feet dry, rainproof, water proof, wont leak > waterproof
        wet, splashes, splashproof, (repels|resists|sheds) water > water resistant|repellent|waterproof
        non slip, nonslip, (no|anti) (slip|skid), slip resistant, grippy, good grip > slip|skid|traction|grip
        not (too|very|) heavy, light weight, featherweight, weighs (next to nothing|very little) > lightweight|light
        airy, lets (air|my skin|my feet), ventilated > breathable|ventilation|airy
        wicks, sweat wicking, (pulls|draws|wicks) (away|) (sweat|moisture) > wicking moisture|sweat
        dries (fast|quickly|quick), fast drying > quick|fast dry
        (some|a bit of|a little|plenty of) give > stretch
        long lasting, hard wearing, hardwearing, built to last, holds up, will last, lasts > durable|last|sturdy
        (take|takes|comes|come) off, taken off > removable
        sun (protection|safe), (blocks|block|protects from) the sun > uv|upf|sun protection
        sensitive (skin|ears), allergy friendly > hypoallergenic|sensitive
        underwire > underwire|wire
        wire free > wireless
        tag free > tagless|tag
        no show > show
        glow in the dark, lights up > glow|light|luminous
        stopwatch > chronograph|stopwatch
        came out, released, launched, first (sold|listed), went on sale, debuted, introduced > first available
        (still|currently) (being|) (made|produced|sold|in production|available|manufactured) > discontinued
        not (been|) discontinued > discontinued
        model number, model no, style number > model number
        (comes|come|arrives|packaged) in a box > box|package
        weighs, weighing > ounce|pound|weight
        multipack, multi pack, bundle, (pack|set) of > pack|set
        affordable, inexpensive, budget friendly, low (cost|price|priced), on a (tight|) budget, economical > cheap
        money back > refund|money guarantee
        (anti|wont|doesnt|dont|not|resists|hard to) scratch, scratch (resistant|proof|free) > scratch
        on the inside, inner layer, interior > lining|interior
        on the outside, outer layer > upper|shell|exterior
        (no|without|free of) caffeine, caffeine free, decaffeinated, decaf > decaf|decaffeinated
        (without|no|nothing) (any|to|) (fastening|fasten|fasteners|do up) > pull|slip|no
        keeps (drinks|things|coffee|tea|food|it) (hot|cold|warm) > insulated|thermal|vacuum
        knot, knotted > tie|knot
        laundry, launder > machine wash
        parcel > package
        non stick > nonstick|stick
        in the dishwasher > dishwasher
    """,
    "audience": """
        little girl > girls
        little boy > boys
        little one > kids|baby|toddler
        guys, blokes > men
        gals > women
        teenager > teen|juniors|youth
    """,
}
