"""Each persona shows its trait often enough for a stress run to meet it."""

import re

import pytest

from generators.customer import Customer
from generators.persona import load_persona
from protocol.session import SCENARIOS
from tests.generators.conversations import BOOTS, converse, script_of, scripts_of
from tests.support import shared

SCRIPTS = [script_of(SCENARIOS[at % 4], f"s{at}") for at in range(200)]


def talks(name, asks=("other", "other", "brand", None), scripts=SCRIPTS):
    persona = load_persona(name)
    return [converse(script, persona, asks) for script in scripts]


def share(flags):
    flags = list(flags)
    return sum(map(bool, flags)) / len(flags)


def verbatim_share(played):
    return sum(c.wishes_verbatim for c, _ in played) / sum(c.wishes_said for c, _ in played)


def test_reworded_varies_the_frames_and_keeps_the_words():
    played = talks("reworded")
    assert len({messages[0] for _, messages in played}) > 170
    assert all("Boots Ankle & Bootie" in messages[0] for _, messages in played)
    assert verbatim_share(played) == 1


def test_natural_leaves_few_wishes_and_no_category_verbatim():
    played = talks("natural")
    assert verbatim_share(played) <= 0.2
    assert not any("bootie" in messages[0].lower() for _, messages in played)


def test_natural_leaves_few_real_wishes_verbatim_even_in_short_sessions():
    scripts = scripts_of(shared("kit/real_products.jsonl"), shared("kit/public_set.jsonl"))
    for asks in ([], ["other"], ["other"] * 4):
        assert verbatim_share(talks("natural", asks, scripts)) <= 0.2


def test_typos_slips_in_one_long_word_of_seven():
    pairs = [
        pair
        for (_, plain), (_, typed) in zip(talks("official"), talks("typos"), strict=True)
        for pair in zip(
            *(re.findall(r"\w+", " ".join(m).lower().replace("'", "")) for m in (plain, typed)), strict=True
        )
    ]
    assert share(word != typed for word, typed in pairs if len(word) >= 5) == pytest.approx(1 / 7, abs=0.02)
    assert all(word == typed for word, typed in pairs if len(word) < 5)


@pytest.mark.parametrize("name", ["terse", "terse+natural+negating+fickle+mistaken+reticent"])
def test_terse_says_one_to_three_words(name):
    assert {len(message.split()) for _, messages in talks(name) for message in messages} == {1, 2, 3}


def test_chatty_buries_the_official_message_in_talk():
    played = talks("chatty")
    for (_, plain), (_, messages) in zip(talks("official"), played, strict=True):
        assert all(said in " ".join(message.split()) for said, message in zip(plain, messages, strict=True))
    assert share("\n" in "".join(messages) for _, messages in played) > 0.6
    assert share("chatty.mention@open" in customer.edits for customer, _ in played) > 0.4


def test_reticent_gives_one_clue_and_often_declines():
    played = talks("reticent", ["other"], SCRIPTS[1::4])
    assert {customer.wishes_said for customer, _ in played} == {0, 1}
    assert 0.25 < share(customer.act == "decline" for customer, _ in played) < 0.55


def test_fickle_always_starts_wrong_and_often_changes_unannounced():
    changes = []
    for customer, messages in talks("fickle"):
        assert "T-Shirts" in messages[0] or not customer.said[0].wishes[0].true
        changes += [act for act in customer.said if act.kind == "override"]
    assert len(changes) == len(SCRIPTS)
    assert all(("Ankle & Bootie" in act.text) == (act.form == "switch") for act in changes)
    assert all(act.wishes[0].text.split()[-1] in act.text for act in changes)
    assert 0.25 < share(act.form == "switch" for act in changes) < 0.55
    assert share(re.search("(?i)actually|forget|never mind|sorry|start over", act.text) for act in changes) < 0.4


def test_negating_excludes_and_limits_from_the_first_message():
    opened = talks("negating", [])
    assert share(customer.excluded for customer, _ in opened) > 0.7
    assert share(customer.price_limit for customer, _ in opened) > 0.7
    assert share(re.search(r"leather or \w|\w or leather", messages[0]) for _, messages in opened[::4]) > 0.4


def test_negating_sets_no_limit_for_a_target_without_a_price():
    scripts = [script_of(sample_id=str(at), rows=[BOOTS | {"price": None}]) for at in range(20)]
    assert {customer.price_limit for customer, _ in talks("negating", scripts=scripts)} == {None}


def test_mistaken_gives_exactly_one_wrong_clue():
    played = talks("mistaken", ["other"] * 3, [script for script in SCRIPTS if not script.override])
    assert {sum(not wish.true for act in c.said for wish in act.wishes) for c, _ in played} == {1}


@pytest.mark.parametrize(
    ("replies", "leaves"),
    [
        ([("color", "a"), ("color", "b")], True),
        ([("brand", "a"), ("brand", "b")], True),
        ([("color", "ab"), ("size", "ba")], True),
        ([("other", "a"), ("other", "b")], False),
        ([("color", ""), ("size", "")], False),
    ],
)
def test_impatient_leaves_when_a_question_or_list_repeats(replies, leaves):
    customer = Customer(SCRIPTS[0], load_persona("impatient"), 0)
    customer.open()
    first, second = (customer.answer(turn, asked, "", list(slate)) for turn, (asked, slate) in enumerate(replies, 2))
    assert first
    assert (second is None) == leaves


def test_impatient_looks_at_three_to_six_slates():
    assert {len(customer.slates) for customer, _ in talks("impatient", [None] * 9)} == {3, 4, 5, 6}


def test_odd_sends_each_oddity_within_two_turns():
    played = talks("odd", ["other"])
    for pattern in ("^[^a-z]{20}", "’", '"', "[🙂👍✨🤔]", "[一-龥а-я]", r"\*|\(", r"^\s*$", "(?s)^.{12000}"):
        assert share(any(re.search(pattern, said) for said in messages) for _, messages in played) > 0.05, pattern
