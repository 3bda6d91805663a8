import pytest

from generators.customer import Customer
from generators.dialogue.hearing import question_in
from generators.persona import load_persona
from protocol.sentences import NUDGE
from tests.generators.conversations import script_of


@pytest.mark.parametrize(
    ("message", "attribute"),
    [
        ("What colour would you like?", "color"),
        ("These come in many colors. What's your budget?", "budget"),
        ("Tell me what it should be made of.", "material"),
        ("which size do you wear", "size"),
        ("WHERE WILL YOU BE WEARING IT?", "use_case"),
        ("Any brand in mind? Does that help?", "brand"),
        ("Is there anything else that matters?", "other"),
        ("Here are more in that color and material.", None),
        ("Do you like these?", None),
        ("", None),
    ],
)
def test_a_question_is_heard_and_a_statement_is_not(message, attribute):
    assert question_in(message) == attribute


@pytest.mark.parametrize(
    ("persona", "asked", "answer"),
    [
        ("official", None, NUDGE),
        ("impatient", None, "For that, what matters is: color: brown."),
        ("impatient", "brand", "I don't have an additional preference for brand."),
    ],
)
def test_only_a_persona_listens_and_only_when_no_attribute_is_asked(persona, asked, answer):
    customer = Customer(script_of(), load_persona(persona), 0)
    customer.open()
    assert customer.answer(2, asked, "Which color?", []) == answer
