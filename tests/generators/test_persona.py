import pickle
import shutil
import subprocess
import sys
from itertools import combinations

import pytest

from generators.persona import BUILT_IN, load_persona
from protocol.errors import BadInput
from protocol.session import SCENARIOS
from tests.generators.conversations import converse, script_of
from tests.support import ROOT

ASKS = ("other", "brand", None, "other", "color")
WORDINGS = '{"frames": {"nudge": ["No luck."]}}\n'


def test_an_unknown_persona_lists_the_known_ones():
    for name in ("natural+rude", "", "typos+", "Natural"):
        with pytest.raises(BadInput, match=f"unknown persona.*{', '.join(BUILT_IN)}"):
            load_persona(name)


def test_any_two_personas_combine_the_same_way_in_either_order():
    for at, (first, second) in enumerate(combinations(BUILT_IN, 2)):
        one, other = load_persona(f"{first}+{second}"), load_persona(f"{second}+{first}")
        script = script_of(SCENARIOS[at % 4], str(at))
        assert converse(script, one, ASKS)[1] == converse(script, other, ASKS)[1]
        assert one.digest == other.digest


@pytest.mark.parametrize("name", BUILT_IN[1:])
def test_no_edits_is_official_and_the_edits_made_replay_the_session(name):
    persona = load_persona(name)
    for at in range(12):
        script = script_of(SCENARIOS[at % 4], str(at))
        customer, messages = converse(script, persona, ASKS)
        assert len(set(customer.edits)) == len(customer.edits)
        assert converse(script, persona.only(customer.edits), ASKS)[1] == messages
        assert converse(script, persona.only([]), ASKS)[1] == converse(script, "official", ASKS)[1]


def test_deleting_one_edit_leaves_the_other_messages_alone():
    persona, script = load_persona("natural+typos"), script_of()
    customer, messages = converse(script, persona, ASKS)
    _, fewer = converse(script, persona.only(set(customer.edits) - {"natural.category@open"}), ASKS)
    assert fewer[0] != messages[0]
    assert fewer[1:] == messages[1:]


def test_two_agents_hear_the_same_words_for_the_same_question():
    _, early = converse(script_of(), "natural+typos", ["color", "brand"])
    _, late = converse(script_of(), "natural+typos", [None, "brand", "size", "color"])
    assert (early[1], early[2]) == (late[4], late[2])


def test_the_seed_and_the_sample_id_vary_the_words():
    openings = {converse(script_of(sample_id=id), "natural", seed=seed)[1][0] for id in "abc" for seed in range(3)}
    assert len(openings) == 9


def test_a_pickled_persona_works_in_a_process_that_lacks_its_files(tmp_path):
    folder = tmp_path / "c++ team"
    folder.mkdir()
    shutil.copy(ROOT / "examples" / "persona.py", folder / "mine.py")
    (folder / "words.json").write_text(WORDINGS)
    persona = load_persona(f"{folder}/mine.py+typos+{folder}/words.json")
    persona = persona.only(converse(script_of(), persona, ASKS)[0].edits[1:])
    shutil.rmtree(folder)
    code = (
        "import pickle, sys; from tests.generators.conversations import *; p = pickle.load(sys.stdin.buffer);"
        f"pickle.dump((p.digest, converse(script_of(), p, {ASKS})[1]), sys.stdout.buffer)"
    )
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(persona), capture_output=True, cwd=ROOT)
    assert pickle.loads(done.stdout) == (persona.digest, converse(script_of(), persona, ASKS)[1])


def test_a_files_digest_follows_its_content_alone(tmp_path):
    def digest(name, text, suffix=""):
        (tmp_path / name).write_bytes(text.encode())
        return load_persona(f"{tmp_path / name}{suffix}").digest

    assert digest("a.json", WORDINGS) == digest("b.json", "\ufeff" + WORDINGS.replace("\n", "\r\n"))
    assert digest("a.json", WORDINGS) != digest("a.json", WORDINGS.replace("luck", "joy"))
    assert digest("a.json", WORDINGS) != digest("a.json", WORDINGS, ":frames")


def test_each_built_in_has_its_own_digest():
    assert len({load_persona(name).digest for name in BUILT_IN}) == 12


@pytest.mark.parametrize(
    ("content", "complaint"), [(None, "cannot read"), ("é".encode("latin-1"), "byte 0: not UTF-8"), ("folder", "file")]
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, content, complaint):
    path = tmp_path / "words.json"
    if content == "folder":
        path.mkdir()
    elif content:
        path.write_bytes(content)
    with pytest.raises(BadInput, match=f"words.json.*{complaint}"):
        load_persona(str(path))
