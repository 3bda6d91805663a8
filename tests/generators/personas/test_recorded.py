import json

import pytest

from generators.persona import load_persona
from protocol.errors import BadInput
from protocol.sentences import NUDGE
from tests.generators.conversations import converse, script_of, scripts_of
from tests.support import shared

WORDINGS = {
    "frames": {
        "buying": ["Get me {category}, {wish}."],
        "reveal_two": ["Both {wish} and {wish2} {{please}}."],
        "nothing_more": ["No view on {attribute}."],
    },
    "categories": {"Boots Ankle & Bootie": "short boots"},
    "constraints": {"leather": "in hide", "Rubber sole": ["grippy {below}"]},
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "words.json").write_text(json.dumps(WORDINGS))
    return tmp_path / "words.json"


def test_what_the_file_lacks_stays_verbatim_and_counts_as_such(path):
    customer, messages = converse(script_of(), str(path), ["other", "use_case", None])
    assert messages == [
        "Get me short boots, in hide.",
        "Both color: brown and grippy {below} {please}.",
        "No view on use case.",
        NUDGE,
    ]
    assert (customer.wishes_said, customer.wishes_verbatim) == (3, 1)


def test_frames_alone_leave_the_category_and_wishes_verbatim(path):
    customer, messages = converse(script_of(), f"{path}:frames", ["other"])
    assert messages == ["Get me Boots Ankle & Bootie, leather.", "Both color: brown and Rubber sole {please}."]
    assert customer.wishes_verbatim == 3


def test_the_kits_rewordings_reword_the_first_hundred_sessions():
    persona = load_persona(str(shared("kit/rewordings.json")))
    for script in scripts_of(shared("kit/real_products.jsonl"), shared("kit/public_set.jsonl"))[:100]:
        assert all(wish.words for act in converse(script, persona)[0].said for wish in act.wishes)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "line 1: broken JSON"),
        ('{\n"frames": }', "line 2: broken JSON"),
        ("[]", "Expected `object`"),
        ("[" * 100_000, "recursion"),
        ("{}", "holds no wordings"),
        ('{"frames": {"nudge": ["x"]}, "constraint": {"a": "b"}}', "unknown field `constraint`"),
        ('{"frames": {"nudge": "x"}}', r"Expected `array`.*\$.frames"),
        ('{"frames": {"nudge": []}}', "frames.nudge: the list is empty"),
        ('{"frames": {"greeting": ["x"]}}', "frames.greeting: unknown kind.*buying"),
        (
            '{"frames": {"buying": ["{category} {wish}", "{category}"]}}',
            r"(?s)buying\[1\].*needs {category} and {wish}",
        ),
        ('{"frames": {"override": ["{wish.upper}"]}}', "no other slot"),
        ('{"frames": {"override": ["{wish:>999999999}"]}}', "no other slot"),
        ('{"frames": {"nudge": ["oh {"]}}', "takes no slot"),
        ('{"constraints": {"wool": " "}}', "'wool' is empty"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_file_is_refused_with_the_place(path, text, complaint):
    path.write_text(text)
    with pytest.raises(BadInput, match=complaint) as refusal:
        load_persona(str(path))
    assert str(refusal.value).startswith(str(path))
