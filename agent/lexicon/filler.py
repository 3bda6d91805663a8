"""What people say that is not about the product."""

FILLER = """
able absolutely actually add added adding advice advise afraid afternoon again ago agree ah aha ahead aim almost along
already alright altogether always am amazing another answer anybody anymore anyone anyways anywhere apart apologies
apologize apology apparently appeal appreciate approach aside ask asked asking aspect assist assistance assistant assume
available aw away awesome awful basically become been before began begin beginning believe besides best bet better
beyond bit both bother bothered brilliant browse browsing bye call came care carefully certain certainly chance chat
check cheers choice choose chose clarify clearly clue come comes coming commit committed concern concrete consider
consideration could couldnt count couple course criteria criterion curiosity curious currently decent decide decided
deciding decision decisive defer delighted depend depends describe detail details did didnt difference different
direction does doing done doubt dream during eager earlier eh else elsewhere end enjoy enough er especially etc even
eventually ever every everybody everyone everything exact exactly example excellent excited excuse expect expert
expertise explain explore exploring fact factor fair fairly fantastic far favor favour feel feeling felt few figure
figured finally finding fine firm firmly first fixed focus folks followed fond forgot former fortunately forward found
frank frankly further fussy gave gear general generally gets getting given giving glad go goes going gone gonna good
goodness gosh got gotta gotten grab grateful great greetings guess guidance guide ha had hadnt haha handy happen happens
happy hasnt have havent haves headed hear heard hello help helpful helping helps here heres hers herself hes hey hi him
himself hiya hm hmm hmmm honest honestly hope hoped hoping howdy huh hurry id idea ideal ideas ill im imagine imagining
importance important importantly indeed info information input inspiration intend interest interested interesting issue
itd item items itll itself ive judge keen keep keeps kept kind kinda kindly kinds knew know knowing known last lately
later latter lean least leave less let lets likely likewise list listen literally ll lol look looked looking looks lot
lots love loved lovely luck main mainly make makes making manage many matter mattered matters me mean means meant
meanwhile mention mentioned mentioning might mind mine mm moment morning mostly much myself narrow nearly necessarily
needed needs new next nice nicely nobody nonetheless note noted notice nowadays obviously odd off offer offhand often oh
ok okay okey once oof ooh opinion option options other others otherwise ought ours out overall overthinking pair pardon
particular particularly peek people perfect person personally pick picking picky picture picturing piece plan planning
please pleased plenty pls plz point poke pondering possibilities possibility possible preference preferences preferred
prefers presently pretty priorities priority probably product products properly put putting question questions quite
rather re ready really reason recall recently reckon recommendation recommendations regard regarding regardless remember
reply request requirements respect response rest result results right rush said same say saying says search second see
seeing seem seemed seems seen selection sense seriously settle settled several shall share shes shop shopper shopping
should showed showing shown simply since slightly some somebody somehow someone sometime sometimes somewhat somewhere
soon sorry sort sorta sorts sound sounds speak speaking specific specifically specifics stage start started starting
still store stuff sturdier such suggestion suggestions suitable super suppose supposed sure surely take taken taking
talk talking tbh tell telling tempted tempting tend terms terrific th thank thanks thatd thatll themselves then
therefore theres theyd theyll theyve thing things think thinking thinks tho thought thoughtful thoughts thrilled through
thus thx till today together told tomorrow tonight too took topic totally toward towards tried truly trust truth
truthfully try trying type types ugh uh um umm uncertain unclear undecided understand unfortunately unsure until upon ur
use used usually vague various ve version versus via wanted wanting wants wasnt way ways wear wearing wed weigh well
went werent weve whats wherever whether whoa whole whom whose why willing wish wishlist wonder wondered wonderful
wondering word words worn worries worry worth wow wrong ya yay yeah yep yes yo youd youll youre yourself youve yup
"""

IDIOMS = """
(not|isnt) (too|quite|entirely|totally|really|exactly|) (sure|certain), (dont|do not) (really|quite|) know, not yet
(cant|cannot) (wait|decide|say), no (rush|hurry|worries|problem|pressure), why not, not only, not to mention, if not
(havent|have not|not) (really|quite|) (decided|settled|made up my mind|narrowed|figured), (dont|do not) (forget|worry)
(top|back) of my (head|mind|list), (fit|fits) the bill, (ring|rings) a bell, (in|just in) (that|any|which|) case
on top of (that|it|this), at (this|the) (point|moment|stage), right (now|away), (so|thus) far, by far, for (now|sure)
(narrow|pin|nail|whittle) (it|that|this|things|them|) down, (heart|mind|sights) (is|) set on, (dead|am|im) set on
set in stone, (open|keeping an open) mind, options open, window shopping, (look|looking|browsing|poking) around
(have|having|take|taking) a (quick|) (look|browse|peek), (catch|catches|caught|grabs) my (eye|attention)
(jump|stand) out, (good|great|fair|nice) (question|point|call|one)
(good|nice|great|lovely|long|busy|rough) (day|morning|afternoon|evening), how (are|s) (you|it going|things|your day)
hope (youre|you are) (well|doing well), (give|lend) me a hand, help me out, bottom line
(long|to cut a long) story short, in short, (main|big|biggest|top|other|last) (thing|priority)
(big|huge|real|definite) (plus|deal|help), (a|would be a) plus, (would|what|will|thatll|that) suit, (suit|suits) me
(work|works|would work) (for me|best|well), (that|it|thatd|itd|this) (would|will|should|could|) (work|works)
(one|two|few|couple of) (more|other|) (things|thing|points), (do|does) the (trick|job)
(tick|ticks|check|checks) (the|all the|my) (box|boxes), on (that|this) (front|score|note|count)
(wish|shopping|check) list, (kind|sort|type) of, (at|first of|most of|above|in) all, feel free, fire away, go ahead
(right|wrong) track, (these|those) days, (hard|tough|difficult) to (say|tell), for (me|myself)
(comes|come|springs) to mind, (have|had|got) in mind, (to be|being) (honest|fair|clear|frank), all i (know|want|need)
(a|some) (new|good|nice|decent) pair of, brand new, (high|low) on my list, (take|taking) (your|my) time, you guys
(get|getting) (a feel|a sense|ideas|warmer|closer), (out|over|in) there
(a|the) (good|perfect|right|best) (match|fit for me), (quick|simple|small) (question|one|request)
let me (see|think|know), (i|lets) see, sounds (good|great|fine), all (set|good), (come|comes|boils) down to
at the same time, nothing (fancy|major|crazy|wild), (seal|seals|sweeten) the deal, heres the (deal|thing)
(soft|sweet) spot, over the moon, (right|straight|) off the bat, on the fence, blank canvas, killing time
(cross|crossed) my mind, lose sleep, go wrong, (wouldnt|wont|cant) (turn down|say no to|complain about)
(rule|rules) of thumb, wiggle room, (for|as) starters, on top of, (cherry|icing) on (top|the cake), cup of tea
(up|down) my (alley|street), in a nutshell, at the end of the day, all in all, (stick|sticking) (with|to)
(zero|home|hone) in on, (point|steer|nudge) me, (run|walk|talk) me through, (test|testing) the waters
(wide|pretty|totally) open, (early|these) days, no (fixed|firm|set|clear) (idea|plan), what (you|youve) (have|got)
as well as, where (were we|was i), (have|having) a nose (around|), get hold of, (a|no|any) view on, put (me|) down
whatever you do, raise, increase, welcome, update, if i had to, top of the (shopping|) list
keep (a|an) (watch|lookout) out
"""

EVERYDAY = """
back bad beautiful big body bottom break bring busy carry change class classic clean clear close cold complete cool
cover cut cute daily date day deal deep design down drive easily easy eat edge extra eye face fall family fast favorite
fill finish follow free fresh friend front full fun future game get give guy half hand hang hard head heart heavy high
hit hold home hot hour house job just kid land large late lead learn life light line little live long loose lose low
lunch mark market match meet middle minute miss mix month mood move name natural near night normal number old online
open order own page paper part pass past place play popular power present pressure problem proper quality quick quiet
range rate reach read real regular rich rise road rock room round rule run safe save season serve set shape shift short
show side sign simple single sit small smart solid space special spot spring stand standard state stay step stick stop
story straight strong sweet table taste team test three time tiny tired top total touch tough track treat trip true turn
two under usual value view visit walk warm watch weather week weekend wide wild win window work world write year young
"""
"""Words that may describe a product, but often are only talk."""
