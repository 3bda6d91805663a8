"""The rule that tells a dependence from chance, on many simulated agents."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from harness.analysis.checks.contrast import Arm, Contrast
from harness.analysis.checks.lab import USUAL, Outcome, Setup
from harness.analysis.checks.observed import slowness
from harness.play.rows import TurnRow

SESSIONS = range(8)
ARM = Arm("changed", Setup(hash_seed=1), SESSIONS)


def row(session, shown, latency=1.0):
    return TurnRow(0, f"s{session}", "official", 0, 1, "open", "hi", True, "", None, [str(shown)], latency, 0, 0)


class FakeLab:
    """`reply(start, setup, session)` is what a session shows, where `start` counts the agent's starts."""

    def __init__(self, reply):
        self.reply, self.starts = reply, 0

    def play(self, setup, tasks):
        self.starts += 1
        return [Outcome(None, [row(task, self.reply(self.starts, setup, task))], 0) for task in tasks]


def contrast(reply):
    lab = FakeLab(reply)
    return Contrast(lab, SESSIONS, lab.play(USUAL, SESSIONS))


@given(st.integers(), st.floats(0, 1), st.booleans())
def test_chance_is_never_a_dependence(seed, share, per_start):
    for round in range(20):

        def reply(start, setup, session, round=round):
            return Random(f"{seed} {round} {start} {per_start or session}").random() < share

        assert contrast(reply).evidence(ARM) is None


@given(st.integers(1, 30), st.integers(0, 30), st.integers(2, 3))
def test_a_clock_is_never_a_dependence(period, phase, states):
    assert contrast(lambda start, setup, session: (start + phase) // period % states).evidence(ARM) is None


@given(st.integers(), st.sampled_from(SESSIONS))
def test_a_dependence_shows_beside_sessions_that_are_random(seed, affected):
    rng = Random(seed)
    found = contrast(lambda start, setup, session: setup.hash_seed if session == affected else rng.random())
    assert f"session s{affected}," in found.evidence(ARM) and found.chance


def test_one_turn_that_warms_up_is_not_slow():
    turns = [row(0, "a", 5000), *(row(session, "a") for session in range(1, 20))]
    assert not list(slowness(turns, 1000))
    assert [finding.kind for finding in slowness([*turns, turns[0]], 1000)] == ["slow"]
