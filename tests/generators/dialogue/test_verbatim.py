import pytest

from generators.dialogue.verbatim import is_verbatim


@pytest.mark.parametrize(
    ("wish", "message", "verbatim"),
    [
        ("Pull-On closure", "I want a PULL ON  closure!", True),
        ("cotton", "something made of cotton", True),
        ("Rubber sole", "a sole of rubber", False),
        ("red", "something layered", False),
    ],
)
def test_case_and_punctuation_do_not_hide_a_quotation(wish, message, verbatim):
    assert is_verbatim(wish, message) is verbatim
