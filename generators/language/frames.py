"""Everyday sentences for each act. A message is put together from parts, so few repeat."""

from collections.abc import Sequence

from generators.dialogue.acts import Act, Wish
from generators.dialogue.dice import Dice
from generators.language.tables import options

_HELLO = options("Hi.|Hello!|Hey,|Hi there,|Morning!|Okay, so|Right,|Quick one:|Hiya,|Good evening.|Um,|So")
_ASK = options("""
    I need {}.|I want to buy {}.|Find me {}.|Can you help me track down {}?|Have you got {}?|I'm trying to find {}.
    Looking to get {}.|Get me {}, please.|I'm here for {}.|Do you sell {}?|Next on my list: {}.|Please search for {}.
    I've been hunting for {}.|Where would I find {}?|I'm interested in {}.|Any chance you stock {}?|Need {}.
    I have to get hold of {}.|Help me choose {}.|What have you got in the way of {}?|Let me see {}.|Shopping for {}.
    Would you recommend me {}?|Today I'm buying {}.|I'd like to order {}.|My search is for {}.""")
_UNDECIDED = options("""
    Nothing fixed yet.|I'm only browsing so far.|No firm ideas.|Not sure which.|I'll know it when I see it.
    I haven't thought about the details.|Surprise me.|Just seeing what there is.|Still making up my mind.
    I'm easy about the rest.|Early days, though.|What's popular?|I've no idea what's good.|Anything goes for now.""")
_MUST = options("""
    The main thing is {}.|Must have: {}.|I won't buy it without this: {}.|It's essential that I get {}.
    Top of my list is {}.|I only want {}.|The deal-breaker for me is getting {}.|Make sure I get {}.
    One condition: {}.|I'm set on {}.|What I really care about is {}.|I specifically need {}.""")
_MAYBE = options("""
    Possibly {}.|I had half a mind to get {}.|Ideally {}, I think.|For a start, try {}.|I quite like the idea of {}.
    My first guess would be {}.|Could be {}, I'm not certain.|I'm tempted by {}.|Say {}, for the moment.""")
_WANT = options("""
    I'd want {}.|I'm going for {}.|Look for {}.|I'd prefer {}.|{}, please.|{}, if you can.|I'd say {}.|Mainly {}.
    What counts for me is {}.|Put down {}.|I was picturing {}.|Let's go with {}.|It comes down to {}.
    {} would be ideal.|Hmm, {} I guess.|I'm keen on {}.|Filter for {}.|I always go for {}.|See if there's {}.""")
_IT_MUST = options(
    "It has to {}.|It must {}.|It needs to {}.|I need it to {}.|It's got to {}.|It absolutely should {}."
)
_IT_SHOULD = options(
    "It should {}.|I'd like it to {}.|Ideally it would {}.|It ought to {}.|I want it to {}.|Can it {}?"
)
_LEAD_IN = options("Yes.|Sure.|Okay.|Oh, right.|Let me see.|Hmm.|Since you ask:|Glad you asked.|Yeah.|Ah, I forgot.")
_ALSO = options("Also:|And|Plus,|On top of that,|One more thing:|Oh, and|Apart from that,|Besides that,")
_AND = (" and ", ", plus ", ", and also ", " as well as ", ", ", " along with ")
_CHANGE = options("""
    Wait, forget what I said earlier.|On second thought, drop my first idea.|I've had a rethink.|Change of plan.
    Sorry, I take back what I asked for.|Hold on, I got that wrong before.|Never mind what I said at the start.
    You know what, disregard that earlier bit.|Scrap my earlier idea.|I've changed my mind, sorry.
    Actually no, not what I first told you.|Let me correct myself.""")
_NOTHING_MORE = options("""
    Nothing else comes to mind.|That's everything I know about {}.|I've no more to say on {}.|Nope, that's all.
    No further thoughts on {}.|Not really, no.|I think I've told you what I can.|I'm not fussy about {}.
    As for {}, I have nothing to add.|Nothing more there.|I haven't got a view on {}.|No, nothing in particular.""")
_NO_PREFERENCE = options("""
    I don't mind about {}.|You pick.|Whatever you think is best.|No preference on {}.|I'm not bothered about {}.
    Anything is fine as far as {} goes.|Doesn't matter to me.|I trust you on {}.|Your call.|I really don't care.
    For me {} makes no difference.|Any will do.""")
_NUDGE = options("""
    None of these.|Not those, sorry.|That's not it.|I don't like any of them.|Hmm, no.|These miss the mark.
    Nothing there grabs me.|Not quite.|Close, but no.|I'm not seeing it yet.|Those won't do.|No luck so far.""")
_TRY_AGAIN = options("""
    Ask me something.|What do you need to know?|Try asking me a question.|Got any others?|Can we narrow it down?
    Show me different ones.|Would a detail or two help?|Keep looking, please.|Have another go.""")
_FIRST_WORDS = {frame.split()[0] for frame in (*_ASK, *_WANT, *_IT_MUST, *_IT_SHOULD, "Something")}
_PLAIN_STARTS = _FIRST_WORDS - {"I", "I'd", "I'm", "I've"}
_CLAUSE_STARTS = ("", "that", "which", "where", "whose", "I", "I'd", "they", "they've", "the")
_TOPICS = {
    "category": "the type|the kind of item",
    "material": "the material|the fabric|what it's made of",
    "color": "the color|colour|the shade",
    "size": "the size|sizing",
    "style": "the style|the look|the cut",
    "brand": "the brand|who makes it|the label",
    "budget": "the price|the budget|the cost",
    "feature": "features|extras",
    "use_case": "the occasion|what it's for",
}


def everyday_sentence(act: Act, dice: Dice) -> str | None:
    """The act in everyday frames, round whatever words its wishes have. None where there is nothing to frame."""
    match act.form:
        case "buying" | "browsing" | "leaning":
            return _opening(act, dice)
        case "reveal" if act.wishes:
            return _led(_LEAD_IN, 0.3, _wanting(act.wishes, _WANT, _IT_SHOULD, dice), dice)
        case "override" if act.wishes:
            return f"{dice.pick(_CHANGE)} {needing(act.wishes, dice)}"
        case "switch":
            return f"{dice.pick(_CHANGE)} {fill(_ASK, act.category, dice)} {needing(act.wishes, dice)}".rstrip()
        case "nothing_more":
            return fill(_NOTHING_MORE, topic(act.attribute, dice), dice)
        case "no_preference":
            return no_preference(act.attribute, dice)
        case "nudge":
            return f"{dice.pick(_NUDGE)} {dice.pick(_TRY_AGAIN)}"
    return None


def needing(wishes: Sequence[Wish], dice: Dice) -> str:
    """A sentence that insists on these wishes. Empty for none."""
    return _wanting(wishes, _MUST, _IT_MUST, dice) if wishes else ""


def no_preference(attribute: str, dice: Dice) -> str:
    """A sentence that leaves this attribute to the agent."""
    return fill(_NO_PREFERENCE, topic(attribute, dice), dice)


def topic(attribute: str, dice: Dice) -> str:
    """An attribute as people call it."""
    return dice.pick(_TOPICS.get(attribute.strip().lower(), "the rest|the other details").split("|"))


def thing(wish: Wish) -> str:
    """A wish where a noun belongs."""
    return f"something {wish.words}" if wish.words else wish.text


def fill(frames: Sequence[str], words: str, dice: Dice) -> str:
    """One of the frames round these words. Only "something" gains a capital: a listing's words stay as they are."""
    sentence = dice.pick(frames).format(words)
    return "S" + sentence[1:] if sentence.startswith("something ") else sentence


def _opening(act: Act, dice: Dice) -> str:
    if act.form == "buying" and act.wishes and all(wish.words for wish in act.wishes) and dice.chance(0.35):
        request = fill(_ASK, f"{act.category}, {' and '.join(map(thing, act.wishes))}", dice)
        return _led(_HELLO, 0.4, request, dice)
    if not act.wishes:
        rest = dice.pick(_UNDECIDED)
    elif act.form == "leaning":
        rest = fill(_MAYBE, " and ".join(map(thing, act.wishes)), dice)
    else:
        rest = needing(act.wishes, dice)
    return f"{_led(_HELLO, 0.4, fill(_ASK, act.category, dice), dice)} {rest}"


def _wanting(wishes: Sequence[Wish], noun_frames: Sequence[str], verb_frames: Sequence[str], dice: Dice) -> str:
    if len(wishes) > 1 and dice.chance(0.5):
        first = _wanting(wishes[:1], noun_frames, verb_frames, dice)
        return f"{first} {_led(_ALSO, 1, _wanting(wishes[1:], _WANT, verb_frames, dice), dice)}"
    verbs = [verb for wish in wishes if (verb := _as_verb(wish.words))]
    if len(verbs) == len(wishes) and dice.chance(0.6):
        return fill(verb_frames, ", and ".join(verbs), dice)
    return fill(noun_frames, dice.pick(_AND).join(map(thing, wishes)), dice)


def _as_verb(words: str) -> str | None:
    """`with a hood` as `have a hood`, `waterproof` as `be waterproof`. None for a clause."""
    first, _, rest = words.partition(" ")
    if first in _CLAUSE_STARTS or ", " in words:
        return None
    return {"with": f"have {rest}", "that's": f"be {rest}"}.get(first, f"be {words}")


def _led(leads: Sequence[str], probability: float, sentence: str, dice: Dice) -> str:
    if not dice.chance(probability):
        return sentence
    lead = dice.pick(leads)
    if lead[-1] not in ".!" and sentence.partition(" ")[0] in _PLAIN_STARTS:
        sentence = sentence[0].lower() + sentence[1:]
    return f"{lead} {sentence}"
