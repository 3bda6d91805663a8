import pytest

from generators.persona import load_persona
from protocol.errors import BadInput, RunFailed
from tests.generators.conversations import converse, script_of
from tests.support import ROOT

ONE_EDIT = """from generators.dialogue import *
@edit(Stage.TYPE)
def change(act, talk, dice):
    return {}
EDITS = [change]
"""


def persona_file(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "mine.py").write_text(text)
    return str(folder / "mine.py")


def test_the_example_does_what_it_says():
    customer, messages = converse(script_of(), str(ROOT / "examples" / "persona.py"), ["other"] * 9)
    assert len(messages) == 5
    assert messages[1] == "For that, what matters is: color: brown."
    assert messages[0].partition("It's for")[2] == messages[4].partition("It's for")[2] != ""
    assert customer.edits[0] == "persona.for_someone@open"


def test_two_files_of_one_name_both_apply(tmp_path):
    one, other = (persona_file(tmp_path / mark, ONE_EDIT.format(f"act.text + '{mark}'")) for mark in "ab")
    customer, messages = converse(script_of(), f"{one}+{other}", [])
    assert messages[0].endswith(".ab")
    assert len(set(customer.edits)) == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\ndef (", "line 2: invalid syntax"),
        ("\n\nimport absent_module", "line 3: the persona file raised ModuleNotFoundError"),
        ("raise SystemExit(0)", "line 1: the persona file raised SystemExit"),
        ("", "EDITS is missing"),
        ("EDITS = [print]", "not a list of edits"),
    ],
)
def test_a_file_that_cannot_load_is_bad_input(tmp_path, text, complaint):
    with pytest.raises(BadInput, match=f"mine.py.*{complaint}"):
        load_persona(persona_file(tmp_path, text))


@pytest.mark.parametrize(
    ("result", "complaint"),
    [
        ("1 / 0", "raised ZeroDivisionError.*mine.py, line 4"),
        ("7", "returned 7"),
        ("act.but(text=None)", "not a valid act"),
        ("act.but(wishes=['wool'])", "not a valid act"),
        ("LEAVE", "left before the first message"),
    ],
)
def test_an_edit_that_fails_stops_the_run_and_is_named(tmp_path, result, complaint):
    with pytest.raises(RunFailed, match=f"mine.change.*{complaint}.*session s, turn 1"):
        converse(script_of(), persona_file(tmp_path, ONE_EDIT.format(result)))
