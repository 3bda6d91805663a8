import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import harness
from harness.analysis.diagnosis import sessions
from harness.analysis.diagnosis.causes import CAUSES
from harness.analysis.diagnosis.diagnose import diagnose
from harness.analysis.diagnosis.results import Breaches, Retrieval
from harness.analysis.diagnosis.retrieval import candidates_in
from harness.inputs.catalog import load_catalog
from tests.harness.stress import scripted
from tests.support import shared, write_lines

pytestmark = pytest.mark.usefixtures("shop", "no_pages")

SHIRTS, HATS, TWINS = ([f"{kind}{n}" for n in range(count)] for kind, count in (("s", 150), ("h", 10), ("t", 3)))
TARGET = "s149"


def shows(*slates, **step):
    return [{"show": [slate] if isinstance(slate, str) else slate, **step} for slate in slates]


def pages(**step):
    return shows(*(SHIRTS[start : start + 10] for start in range(0, 100, 10)), **step)


HELD, LOST = {"pool": [TARGET]}, {"candidates": [{"parent_asin": "s1"}]}
STEPS = {
    None: shows(TARGET),
    "fault": [{}, *shows(TARGET)],
    "shown_too_early": [*shows(TARGET), *pages()[1:]],
    "no_products": shows(["unknown"]),
    "never_asked": pages(ask=None),
    "repeated_question": pages(ask="color"),
    "repeated_list": shows(SHIRTS[:10]),
    "stale_intent": shows(*HATS),
    "wrong_category": shows(*HATS[:4], TARGET),
    "twins": shows("s0", "s1", "t1", "t0"),
    "never_retrieved": pages(explain=LOST),
    "dropped": [*pages(explain=HELD)[:3], *pages(explain=LOST)[3:]],
    "short_list": shows(*SHIRTS[:10]),
    "not_shown": pages(explain=HELD),
    "fruitless_questions": [*shows("s0", ask="color"), *shows("s1", ask="size"), *shows("s2", TARGET)],
    "low_rank": shows(["s0", TARGET]),
    "gathering": shows("s0", TARGET),
    "outranked": shows(*SHIRTS[:6], TARGET),
}


@pytest.fixture
def small_shop():
    def product(id):
        own = "twin" if id in TWINS else id
        features = [f"Detail {own} {letter}" for letter in "abcd"]
        category = "Hats" if id in HATS else "Shirts"
        return {
            "parent_asin": id,
            "title": id,
            "features": features,
            "categories": [category],
            "rating_number": len(id),
        }

    write_lines("catalog.jsonl", map(product, SHIRTS + HATS + TWINS))


def session(name, steps):
    return {
        "sample_id": str(name),
        "scenario_type": "intent_override" if name in ("shown_too_early", "stale_intent") else "browsing",
        "ground_truth": {"parent_asin": "t0" if name == "twins" else TARGET},
        "user_profile": {"steps": steps},
    }


def play_scripted(steps, **options):
    dataset = write_lines("sessions.jsonl", [session(*item) for item in steps.items()])
    return harness.run(agent=f"{scripted.__file__}:Scripted", dataset=dataset, **options)


def test_each_kind_of_session_gets_its_cause(small_shop):
    result = play_scripted(STEPS, explain=True)
    causes = dict(sessions.session_causes(result.run).select("sample_id", "cause").collect().iter_rows())
    assert causes == {str(name): name for name in STEPS}
    assert CAUSES.keys() - STEPS.keys() == {"left", "broken_limit"}
    found = diagnose(result.run)
    assert found.retrieval == Retrieval(never_retrieved=1, dropped=1, not_shown=1, dropped_at=[(4, 1)])
    losses = [cause.lost for cause in found.causes]
    assert losses == sorted(losses, reverse=True)
    assert sum(losses) == pytest.approx(found.bounds.ceiling - result.score, abs=1e-4)
    assert all(cause.worst[0].sample_id == cause.name for cause in found.causes)


def test_why_an_impatient_customer_left(small_shop):
    steps = {"left": shows(*SHIRTS[:10]), "repeated_list": shows("s0", "s1", "s0")}
    steps["repeated_question"] = shows(*SHIRTS[:10], ask="color")
    judged = sessions.session_causes(play_scripted(steps, persona="impatient").run).collect()
    assert judged["cause"].to_list() == judged["sample_id"].to_list()


def test_the_floor_is_the_score_of_a_blind_pager(small_shop):
    result = harness.run(agent=f"{scripted.__file__}:BlindPager", targets="all")
    judged = sessions.session_causes(result.run).collect()
    assert judged["floor"].to_list() == judged["score"].to_list()
    assert 0.2 < diagnose(result.run).bounds.floor < 0.7


def test_the_ceiling_of_the_public_set_is_the_published_oracles():
    result = harness.run(catalog=shared("kit/real_products.jsonl"), dataset=shared("kit/public_set.jsonl"))
    assert diagnose(result.run).bounds.ceiling == 0.9922


def test_broken_limits_are_counted_as_a_plain_loop_counts_them_in_any_number_of_chunks(monkeypatch):
    monkeypatch.setattr("harness.store.shards._SHARD_BYTES", 1)
    result = harness.run(sessions=100, persona=["negating", "fickle"])
    listings = load_catalog("catalog.jsonl").listings
    turns = result.turns.filter(pl.col("recommendations").list.len() > 0).to_dicts()

    def breaches(limit, breaks):
        stated = [turn for turn in turns if turn[limit]]
        broken = [any(breaks(listings[id], turn[limit]) for id in turn["recommendations"]) for turn in stated]
        assert any(broken)
        return Breaches(len(stated), sum(broken))

    found = diagnose(result.run)
    assert found.exclusions == breaches("excluded", lambda listing, words: set(words) & set(listing.mentions))
    assert found.price_limits == breaches("price_limit", lambda listing, most: (listing.price or 0) > most)
    monkeypatch.setattr(sessions, "_CHUNK_BYTES", 1)
    assert len(list(sessions.judged_chunks(result.run))) > 1
    assert diagnose(result.run) == found
    assert diagnose(result.run, "dataset") is None


VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["pool", "candidates", "parent_asin"]), inner),
)


@given(VALUES)
def test_any_explanation_can_be_read(value):
    found = candidates_in(json.dumps(value))
    lists = isinstance(value, dict) and any(isinstance(value.get(key), list) for key in ("pool", "candidates"))
    assert (found is not None) == lists
