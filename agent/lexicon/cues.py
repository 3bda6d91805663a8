"""Phrases that steer a conversation, by the role that they play.

Phrases are separated by commas or lines, and `(a|b|)` stands for each choice in turn. They match by stem, without
apostrophes, and the longest match wins.
"""

_NOT = "(dont|do not|didnt|dont really|do not really|really dont)"
_ISNT = "(isnt|is not|arent|are not|isnt really|arent really)"
_UGLY = "(ugly|hideous|awful|horrible|terrible|boring|dull|tacky|gross|rubbish|dreadful|useless|frumpy|wrong|bad|naff)"
_THESE = "(these|those|them|this|that|it)"

CUES = {
    "want": """
        want, wanna, need, require, (looking|shopping|searching|hunting|browsing|hoping|here|aiming) for, look at
        (im|am|really|actually|is|are) after, in the market for, in need of, on the (hunt|lookout) for, in search of
        (show|find|get|give|bring|recommend|suggest) (me|us|), buy, purchase, order, pick (up|out), seeking
        (id|would|i|d) (really|also|just|) (like|love|prefer), prefer, interested in, (could|can) (use|do with)
        you (sell|carry|stock), do you have, have you got, got any, thinking (of|about), considering, in the mood for
        treat myself to, (my|an) eye (on|out for), i fancy, track down, (help|point) me (with|to|toward|towards)
        (browsing|exploring|eyeing|checking out), time for, (ideas|options|suggestions|recommendations) for
        (cant|cannot) (beat|resist|get enough of|find), nothing else (apart from|but|except|other than|besides)
        (sucker|weakness) for, swear by, (im|am) (big on|all for|all about), hook me up with, sort me out with
        (dont|do not) you (have|sell|do), never (get|) (tired|tire|bored) of, (cant|cannot) go wrong with
        what if, (move|moving|) on to, (do you have|have you got|you have|you got) (in|for), in the way of, shop for
        look for
    """,
    "link": """
        with, that, thats, which, for, in, like, on, of, from, something, one, ones, anything, at, by, to, as, over
        featuring, has, having, made, includes, including, plus, inside, when, while, where, because, so, it, its, they
        theyre, is, be, being, are
    """,
    "not": """
        no, not, werent, wasnt, aint, without, nothing, never, neither, nor, dont, doesnt, isnt, arent, wont, cant
        cannot, shouldnt, wouldnt, mustnt, non, minus, free (of|from), zero, none
    """,
    "refuse": f"""
        {_NOT} (want|like|need|wear|do|fancy|care for|go for), avoid, hate, dislike, detest, loathe, exclude, except
        (anything|everything|any color|any material|any brand) (but|except|other than|besides|apart from), other than
        (cant|cannot|can not) (stand|wear|have|do|bear|tolerate), (allergic|sensitive) to, allergy to, no thanks to
        (not|no|never been) (a|a big|much of a|) fan of, not (keen on|fond of|interested in|into|big on|looking for)
        (stay|steer|keep) (away from|clear of), (rule|leave|filter|cut) out, (sick|tired) of, no more, pass on, skip
        (rather|prefer) not, (wont|never) wear, dont (show|give|send) me, not after, spare me
        as long as (its|it is) not, (gone|went) off, (done|through|fed up|bored) with, bored of, despise, excluding
        (never|not) (liked|cared for|been keen on|been into|crazy about|wild about|a lover of), (apart|aside) from
        (cant|cannot|dont|do not) (eat|drink|use|abide|handle), (get|got) rid of, hold the, leave off, omit, sans
        (dont|do not) (think|believe|feel) (that|) (i|id|i would|ill) (want|like|need|wear), (dont|do not) trust
        (object|opposed) to, (im|am) against, hide the, (dont|do not) bother showing
        (every|any) (color|material|brand|style) (but|except|bar), stop (recommending|suggesting|offering)
        react (badly|) to, look (bad|awful|terrible|ill|dreadful) in, (ive|) decided against
        (last thing i|least) (want|need) is, refuse to (wear|buy), (stop|quit) showing me, enough with, anything without
    """,
    "refused": f"""
        (is|are) (out|a no|a no go|a dealbreaker|a deal breaker|off the table|no good|ruled out)
        (wont|will not|doesnt|does not|wouldnt) (do|work|suit me), {_ISNT} (for me|my thing|an option|my color)
        (makes me itch|gives me a rash|gives me hives|irritates my skin), are (both|all) out, no thanks, no thank you
        (is|are|look|looks|theyre|thats|its|seem|seems) (all|both|so|too|really|pretty|kind of|a bit|just|) {_UGLY}
        (is|are) (banned|forbidden|unacceptable|a no no|a turn off|a hard no|a nope|out of the question)
        (bothers|annoys|irritates|bores) me, (puts|turns) me off, washes me out, (brings|breaks) me out
        {_ISNT} (my|really my|quite my) (thing|style|cup of tea|scene|taste), (does|do) nothing for me, yuck, ew, eww
    """,
    "needless": f"""
        (off|from) (the|my) (list|requirements), (is|are) (optional|negotiable|unnecessary), can go
        {_ISNT} (needed|necessary|essential|a must|a requirement|a dealbreaker|a deal breaker|crucial|vital)
        no longer (a|) (requirement|must|priority|concern|needed|necessary|required|important|essential)
    """,
    "change": """
        (change|changed) (of|my|in) (mind|plan|heart), second (thought|thoughts), on reflection, instead, correction
        (make|change|switch|swap) (it|that|them|this|those) (to|for|), (switch|change|swap) (over|) to, my mistake
        (scratch|scrap|strike|cancel|forget|ignore|disregard|drop|ditch|nix|skip) (all|about|) (that|this|it|what i)
        never mind (that|what i), nevermind that, take (that|it) back, take back, i misspoke, i was wrong, my bad
        (i|what i) (really|actually|) meant, reconsidered, rethought, rethink, rethinking
        different (direction|idea|way), (thought|thinking) (it|that) over
        (thought|thinking) about it (again|more|some more), new plan, after all
        (earlier|previous|first|original|last|old|initial) (preference|idea|request|thought|comment|answer|requirement)
        (said|mentioned|asked for|told you|wanted) (before|earlier|at first|previously), backtrack, back up a
        (change|switch|switching|changing|shift) (gears|course|tack|direction|things up)
        let me (correct|revise|rephrase), (priorities|needs|plans) (have|) (changed|shifted), (set|put) (that|it) aside
        (real|actual) priority, no longer (applies|matters|stands), never said, u turn, about face, (to|i) flip flop
        (told|tell) you (at the start|at first), typo, mistyped, (meant|mean) to (say|type|write), (no|sorry) i mean
        got (that|it) wrong, spoke too soon, (further|more) (thought|reflection), slept on it, pivot, rewind, plot twist
        come (round|around) to, (wipe|erase|delete|undo) (that|the last), (priorities|needs|plans) (have|) moved
        (make|change|switch) (the|its) (color|material|size|brand), (bin|nix|can) what i, new idea, scratch the above
        (first|earlier|original|initial|previous) (wish|bit|part|thing|choice|pick|ask|message|point|remark|suggestion)
    """,
    "waver": """
        actually, rather, (would|might|d) be better, (could|can) (it|they) be, wait, hold on, hang on
        come to think of it, hold up, (how|what) about, oops, in fact, lets (go with|go for|do|try|say)
        (go|going) (with|for)
        you know what, turns out, ive decided, realized
        (is|are|seems|sounds|looks) (probably|much|even|) (better|nicer)
        (suit|suits|fit|fits) me (better|more), (is|are|feels|seems) more (me|my style|my thing|my speed|like it)
        makes more sense, (is|are) (probably|) more (practical|sensible), (prefer|sooner) (have|go with), settled on
    """,
    "replaced": """
        instead of, rather than, in place of, forget (about|), ignore, disregard, never mind, nevermind, scratch, scrap
        ditch, no longer (want|need|), swap (out|), drop the, lose the, cancel the, remove the
        replace, (change|replace|switch) the, (trade|exchange|substitute) the, (change|switch|move) (away|) from
    """,
    "waived": """
        (doesnt|does not|dont|do not|no longer) (have|need) to (be|have), (neednt|need not) (be|have), no need for
        (can|could) (live|do|manage|go|get by) without, (give|giving) up on, not (married|wedded|tied|attached) to
        (dont|do not) (worry|bother) (about|with), (dont|do not) insist on, not necessarily
        (dont|do not) need (it|them) (to be|to have|), not (dead|) set on
    """,
    "accepted": """
        (nothing|not) against, (dont|do not) (dislike|hate|object to), no (problem|issue|objection) (with|to)
        (never said|didnt say|did not say) (no|i didnt want|i dont want|i hated), not opposed to
    """,
    "formerly": "earlier, originally, initially, previously, at first",
    "restart": """
        start (over|again|afresh|fresh|from scratch|all over|anew), begin again, (clean|blank) slate, reset, restart
        (forget|ignore|scrap|clear|erase|disregard) (everything|all of that|all of it|it all), new search, fresh start
        back to (square one|the beginning|the start|the drawing board), (wipe|clean|clear) the slate (clean|)
        (start|begin|go|starting) (again|over|) from (scratch|zero|the top|the beginning), begin (afresh|anew)
        (start|begin|try|do) (this|it|that|things) (all|) over, (again|over) from the (start|beginning|top)
        (forget|ignore|scrap|disregard) all (that|) (i|ive|i have) (said|told you)
        (wipe|delete|cancel|drop|ditch|remove|discard) (everything|it all|all of that|all that|the lot), do over
        (clear|wipe|remove|drop|forget) (all|) (my|the|) (filters|preferences|search|criteria), take it from the top
    """,
    "decline": f"""
        (doesnt|does not|dont|do not|wont) (really|much|) matter, {_NOT} (care|mind), (couldnt|could not) care less
        no (real|strong|particular|specific|special|) (preference|opinion|feelings|view|requirement), no idea, no clue
        {_NOT} have (a|any|much of a) (real|strong|particular|specific|) (preference|opinion|feelings|view)
        (not|isnt|arent) (too|that|very|really|at all|) (fussy|picky|bothered|fussed|particular|important|required)
        (up|down) to you, your (call|choice|judgment|judgement|pick|discretion|best guess), surprise me, im easy
        you (can|) (decide|choose|pick|know best), whatever, whichever, either way, all the same, indifferent, idk
        dunno, (anything|any|either|all) (is|s|are) (fine|ok|okay|good)
        (anything|any|either) (works|goes|will do|would do)
        (open to|fine with|happy with|ok with|okay with) (anything|any|either), (im|am) (flexible|open), i trust you
        (use|trust|go with|follow) your (gut|instinct|head|own|best|taste), you (be the judge|are the expert|tell me)
        youre the (expert|pro|boss), (dealers|chefs) choice, meh, (dont|do not) feel strongly, (fine|happy) either way
        (not|isnt) (an issue|a concern|a big deal|a priority|a factor|a problem), no object, makes no difference
        (leave|leaving) (it|that|this) (one|) (to|with) you, (rather|prefer) not (to|) say, irrelevant, unimportant
        (im|am) (easy|relaxed|agnostic), (doesnt|does not|wont) bother me, who cares, no matter, not worried, immaterial
        (dont|do not) give a (damn|hoot|toss), (skys|sky is) the limit, no (limit|cap|restriction), regardless of
        (are|is|all) welcome, beats me, stumped, in your hands
    """,
    "exhausted": f"""
        (anything|much) (else|more|) to add
        nothing (else|more|further|to add|in particular|specific|special|comes to mind|springs to mind|really|extra)
        (thats|that is) (about|pretty much|really|basically|) (all|everything), thats (about|pretty much|) it
        (cant|cannot|can not) think of
        no (other|additional|further|extra|more) (preference|requirement|detail|thought)
        {_NOT} have (an|any|anything|much) (additional|other|more|else|further|to add)
        (covers|covered) (it|everything), drawing a blank, (told|given) you (everything|all)
        (all|everything) (i have|ive got|i can), out of ideas, nope, not (really|particularly|especially)
        run dry, tapped out, no more to (say|add), said (it all|everything), nah
    """,
    "feedback": f"""
        (none|neither|not any) of {_THESE}, not (these|those|them|this one|that one), {_NOT} (like|want|love) {_THESE}
        {_NOT} (like|want|love) (any|either) of {_THESE}, (dislike|hate) {_THESE}, not (fond of|keen on|into) {_THESE}
        (not|isnt|arent) (quite|really|exactly|) (right|it|what i|there yet|my style|my taste|doing it|working|suitable)
        (dont|doesnt|do not|does not) (look|seem|feel) right, (miss|missed|off) the mark, not satisfied, not quite
        {_THESE} (dont|doesnt|wont|do not|will not) (work|do|suit|appeal|fit|match|grab), no luck, not even close
        way off, (something|anything) (else|different), (any|some|show me|see|got) (other|others), what else, try again
        change it, (show|see|give|got|any) (me|) (some|a few|) more
        (more|other|different) (options|choices|ones|suggestions|results), keep (looking|going|trying|searching)
        next (page|please|ones), nothing (here|there), another one, not feeling
        (nothing|none) (there|here|) (grabs|appeals|works|fits|speaks to me|catches my eye|i like), not my (style|taste)
        (can|could) do better, (seen|saw) (these|those|them) (already|before), not what i (meant|wanted|had in mind)
        not (impressed|convinced|sold|a fan), (wrong|different|fresh) (ones|batch|set of), try harder, no good
        (these|those|they) (all|) (suck|stink), alternatives, not (loving|liking|digging) (any of|) (these|those|them)
        (not|arent|isnt) what i (pictured|expected)
    """,
    "cheaper": """
        cheaper, less (expensive|pricey|costly), more affordable, too (expensive|pricey|costly|dear)
        lower (price|cost), (cost|costs|for|spend) less, (over|above|out of|beyond) my (budget|price range)
        (cant|cannot) afford, (bit|little|too|so|rather|pretty|quite|kind of) (steep|pricey|expensive|costly|spendy)
        (costs|cost|thats|is) too much, more than i (want|wanted|can|planned) (to|) (spend|pay), less (money|dear)
        not (so|as|that) (expensive|pricey), (bring|get) the price down, more budget friendly, easier on the wallet
    """,
    "cheapest": "cheapest, least expensive, lowest (price|priced)",
    "inquire": "how much, compare, difference between, tell me (more|) about, more (about|details on)",
    "back": "back to (the|that|those) (first|previous|earlier|last|) (list|results|ones), (previous|earlier) list",
    "close": "bye, goodbye, see you, ill take, add (it|that|) to (my|the|) cart",
    "dearer": "more (expensive|upscale|upmarket), pricier, higher (end|price|priced), too cheap",
    "under": """
        under, below, (less|cheaper|lower) than, (no|not|nothing) (more than|over|above|higher than|pricier than)
        up to, at most, max, maximum, within, limit, cap, ceiling, not (to|) exceed, at or below, sub, south of, shy of
        (stretch|go up|go|push it|raise it|bump it|bump it up|increase it|lower it|bring it down) to, as (high|much) as
        (dont|cant|wont|cannot|do not|rather not) (want to|) (spend|pay|go) (any|) (more than|over|above|past|beyond)
    """,
    "at_most": "or (less|under|below|cheaper|lower), and (under|below), at the most, is my (limit|max|ceiling)",
    "over": """
        above, more than, at least, minimum, (no|not|nothing) (less than|cheaper than|under|below), upwards of
        starting (at|from), north of
    """,
    "at_least": "or (more|over|above|higher), and (up|above|over)",
    "around": "around, about, roughly, approximately, near, close to, ish, ballpark, give or take",
    "between": "between",
    "money": "dollar, buck, usd, euro, eur, quid, gbp",
    "hard": """
        must, deal breaker, dealbreaker, (has|have|needs|need|got) to, essential, required, requirement, non negotiable
        only, crucial, vital, definitely, absolutely, make sure
        (cant|cannot|can not|wont|wouldnt) (do|go|live|buy it|take it|buy one|buy them) without, insist, mandatory
        (wont|cant|cannot|not) (compromise|budge) on, (wont|wouldnt|cant) settle for (anything|) less than
        (as|so) long as, unless, provided, has got to, key
    """,
    "soft": """
        maybe, perhaps, ideally, preferably, if possible, (would|might|could|d) be (nice|good|great|lovely), bonus
        nice to have, leaning (toward|towards|to), possibly, if you have, (wouldnt|would not) (mind|hurt|say no to)
        not (essential|a must|a dealbreaker|a deal breaker|necessary), hopefully, optional
    """,
    "aside": """
        already (have|own|got), i own, (just|recently) got, (have|got) (plenty|enough|lots|loads|too many), by the way
        btw, unrelated, side note, (phone|doorbell|door) (rang|went), (sorry|apologies) for the (delay|wait|silence)
        (my|our) (dog|cat|neighbor|neighbour|boss|coworker|roommate|car|coffee|train|bus|lunch) (is|just|keeps|was|has)
        (its|it is|its been|it has been) (raining|snowing|pouring)
        to (go with|match|wear with|pair with), (goes|go|pairs) (well|nicely) with, (last|the other) (week|day|time)
        (he|she|sister|brother|friend|neighbor|cousin) (just|) (bought|got|has|wears|keeps|loves|swears by), yesterday
        bought, ordered, purchased, returned, wore, gave, lent, borrowed, used to (be|have|own|wear|work|live)
        years ago, (told|tells|telling|nagging|wants|asked|begging) me to, (ive|i have|i) had
        last (night|month|year|summer|winter)
    """,
    "or": """
        or, either, alternatively, (is|would be|s) (fine|ok|okay|good) too, (works|would work|will do) too, so is
        so would, failing that
    """,
    "and": "and, also, as well, additionally, (apart from|aside from|other than) (that|this)",
    "but": "but, though, although, however, yet, whereas, anyway, anyhow, just, now",
    "own": "my, our, his, her, your",
    "any": "any",
}

ATTRIBUTE_NAMES = {
    "color": "color, shade, hue",
    "material": "material, what (its|it is|theyre|they are) made (of|from|out of), composition",
    "size": "size, sizing, sized",
    "style": "style",
    "brand": "brand, label, maker, who makes it",
    "budget": "budget, price, (price|budget|spending) cap, priced, cost, spend, pay, money, price range, afford",
    "feature": "feature",
    "use_case": "use case, occasion, purpose",
    "category": "category",
}

CARRY_NEGATION = """
want like need any anything a an the too very really so that thats made of out from in with be it its to have has
is are for more much at all one ones something wear use contain containing color material kind sort please either
look looking overly anymore super do i even get show me buy
"""
"""A denial reaches across these words. Any other ends it, as in "I can't wait to get boots"."""

HAVING = """
with has have having include includes including featuring for like as to over under in of something it its they that
which comes plus
"""
"""After these, another product's name describes the present one."""

USING = "wear wearing wore carry carrying put putting own pack packing"
"""After these, another product's name is something that the shopper has."""

ON_TOPIC = """
something anything one ones should ought matter matters important priority main mainly preference favor favour keen hope
hoping wish partial fan counts after go going gravitate drawn looking pair must best ideal sound sounds appeals
"""
"""A sentence with one of these is about the product, whatever its verb."""

SUBJECTS = """
i im ive ill we were weve he hes she shes my our you youre youve your someone somebody everyone people there theres the
that thats this its been theyre what whats how sorry thank thanks
"""
"""A sentence with one of these, and no request, is probably about something else."""

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
