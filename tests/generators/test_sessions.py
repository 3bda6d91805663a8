import json
import tracemalloc
from collections import Counter, deque
from itertools import islice
from random import Random
from statistics import median, quantiles

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.catalog.layout import layout
from generators.family import in_reserve, text_hash
from generators.listing import Listing, listing_of
from generators.public_set import PUBLIC_QUARTILES, PUBLIC_SHARES, STRATA, is_public, stratum_of
from generators.sessions import MAX_SESSIONS, draw_sessions, make_session, session_line
from generators.targets import TARGETS, matched_quotas
from protocol.card import Card
from protocol.errors import BadInput
from protocol.product import Product
from protocol.session import SCENARIO_MIX, Case, Override
from tests.support import read_lines, shared


def listing(id, popularity=0, *, published=True):
    return Listing(id, id, "Hats", Card(("wool",), ("wool",)), (), "", None, popularity, text_hash(id), published)


def catalog(count):
    return [listing(id, ratings) for id, _, ratings in layout(count, 0)]


def targets_of(sample):
    return [session.target for session in sample]


@pytest.fixture(scope="module")
def listings():
    return catalog(1_000)


@pytest.fixture(scope="module")
def public():
    """The public sessions, and their targets' rows."""
    sessions = read_lines(shared("kit/public_set.jsonl"))
    rows = {row["parent_asin"]: row for row in read_lines(shared("kit/real_products.jsonl"))}
    return sessions, [rows[session["ground_truth"]["parent_asin"]] for session in sessions]


def test_every_prefix_has_the_kits_mix(listings):
    seen = Counter()
    for number, session in enumerate(draw_sessions(listings), 1):
        seen[session.scenario] += 1
        assert all(abs(seen[scenario] - share * number) < 1 for scenario, share in SCENARIO_MIX.items())
    assert seen == {"buying": 80, "browsing": 80, "intent_override": 30, "boundary": 10}


def test_popular_targets_match_the_public_set_in_the_whole_and_in_a_prefix():
    ratings = {item.id: item.popularity for item in catalog(50_000)}
    sample = draw_sessions([listing(*pair) for pair in ratings.items()])
    drawn = [ratings[target] for target in targets_of(sample)]
    assert quantiles(drawn) == pytest.approx(PUBLIC_QUARTILES, rel=0.2)
    assert sample.quartiles == tuple(sorted(drawn)[50::50])
    assert "a close match" in sample.notes[1] and "986 / 6,846 / 18,915" in sample.notes[1]
    first = Counter(map(stratum_of, drawn[:40]))
    assert all(abs(first[stratum] - 40 * share) <= 2 for stratum, share in enumerate(PUBLIC_SHARES))


def test_a_sample_that_cannot_match_says_so(listings):
    assert "not a match" in draw_sessions(listings).notes[1]


def test_without_ratings_popular_is_uniform_and_says_so():
    assert "uniform" in draw_sessions([listing(f"p{number}") for number in range(50)]).notes[1]


def test_all_takes_each_published_product_outside_the_reserve_once(listings):
    hidden = [listing(f"draft{number}", published=False) for number in range(20)]
    expected = [item.id for item in listings if not in_reserve(item.family, 1_020)]
    assert 700 < len(expected) < 900
    assert sorted(targets_of(draw_sessions(listings + hidden, targets="all"))) == sorted(expected)


@given(st.lists(st.integers(0, 50_000), min_size=1, max_size=30), st.integers(1, 90), st.sampled_from(TARGETS))
def test_a_sample_is_what_it_says_whatever_the_row_order(ratings, count, targets):
    items = [listing(str(number), popularity) for number, popularity in enumerate(ratings)]
    sample = draw_sessions(items, count=count, targets=targets)
    sessions = list(sample)
    assert sessions == list(sample) == list(draw_sessions(items[::-1], count=count, targets=targets))
    assert len({session.sample_id for session in sessions}) == sample.count == count
    assert len({session.target for session in sessions}) == sample.distinct == min(count, len(items))
    drawn = sorted(ratings[int(session.target)] for session in sessions)
    assert sample.quartiles == tuple(drawn[count * quarter // 4] for quarter in (1, 2, 3))
    assert ("repeat" in sample.notes[0]) == (count > len(items))


@given(st.integers(1, 10**8), st.lists(st.integers(0, 10**5), min_size=len(STRATA), max_size=len(STRATA)).filter(any))
def test_quotas_repeat_only_once_supply_ends(count, supply):
    quotas = matched_quotas(count, supply)
    assert sum(quotas) == count
    for quota, size in zip(quotas, supply, strict=True):
        assert 0 <= quota <= size if count <= sum(supply) or not size else quota >= size


def test_a_repeated_target_meets_every_scenario():
    sample = draw_sessions([listing(str(number)) for number in range(20)], count=8_000, targets="uniform")
    assert len({(session.target, session.scenario) for session in sample}) == 20 * 4


def test_a_sample_id_always_means_the_same_session(listings):
    sessions = {}
    for items in (listings[:100], listings[1:101]):
        for targets in TARGETS:
            for seed, count in ((0, 30), (0, 150), (1, 30), (-1, 30)):
                for session in draw_sessions(items, count=count, seed=seed, targets=targets):
                    assert sessions.setdefault(session.sample_id, session) == session
                    assert session.target not in session.sample_id


@pytest.mark.parametrize("targets", TARGETS)
def test_a_huge_sample_streams_in_flat_memory(listings, targets):
    sessions = iter(draw_sessions(listings, count=MAX_SESSIONS, targets=targets))
    deque(islice(sessions, 10_000), maxlen=0)
    tracemalloc.start()
    deque(islice(sessions, 10_000), maxlen=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize(
    ("items", "options", "message"),
    [
        ([], {}, "no product"),
        ([listing("a", published=False)], {}, "1 are unpublished"),
        ([listing("a")], {"count": 0}, "from 1 to"),
        ([listing("a")], {"count": MAX_SESSIONS + 1}, "from 1 to"),
        ([listing("a")], {"targets": "best"}, "popular, uniform, all"),
    ],
)
def test_refusals(items, options, message):
    with pytest.raises(BadInput, match=message):
        draw_sessions(items, **options)


@given(st.text(st.characters()), st.text(st.characters(categories=["L", "P", "Cc"])))
def test_a_line_is_json_whatever_the_ids(sample_id, target):
    line = session_line(make_session(sample_id, target + "\ud800", "intent_override", Random(0)))
    row = json.loads(line)
    assert line.count(b"\n") == 1
    assert (row["ground_truth"], row["difficulty_bucket"]) == ({"parent_asin": target + "\ud800"}, "hard")


def test_a_line_keeps_a_spelled_out_card_and_a_case():
    extras = {"card": Card(("a",), ("b",)), "override": Override(4, "b", "a", "No, a."), "case": Case("typos", 3, ())}
    session = msgspec.structs.replace(make_session("s", "t", "intent_override", Random(0)), **extras)
    row = json.loads(session_line(session))
    assert row["intent_card"] == {"hard_constraints": ["a"], "soft_preferences": ["b"]}
    assert row["behavior"] == {"override": {"turn": 4, "old_value": "b", "new_value": "a", "message": "No, a."}}
    assert row["case"] == {"persona": "typos", "seed": 3, "edits": []}


def test_public_targets_and_their_near_duplicates_are_never_drawn(public):
    _, rows = public
    renamed = [{**row, "title": "Something else"} for row in rows]
    relisted = [{**row, "parent_asin": f"new{n}", "title": f"{row['title']}, Navy, XL"} for n, row in enumerate(rows)]
    items = [listing_of(Product.from_row(row)) for row in renamed + relisted]
    assert all(map(is_public, items))
    assert set(targets_of(draw_sessions([*items, listing("other")]))) == {"other"}


def test_the_shipped_profile_is_the_public_sets(public):
    ratings = sorted(row["rating_number"] for row in public[1])
    strata = Counter(map(stratum_of, ratings))
    assert tuple(strata[stratum] / 200 for stratum in range(len(STRATA))) == PUBLIC_SHARES
    assert (ratings[50], median(ratings), ratings[150]) == PUBLIC_QUARTILES


def test_sessions_have_the_public_sets_shape(public, listings):
    def shares(sessions):
        facts = Counter()
        for session in sessions:
            profile = session["user_profile"]
            tags, style = profile["preference_tags"], profile["rating_style"]
            assert profile["summary"] == f"Prior purchases emphasize {', '.join(tags)}; ratings are {style}."
            labels = (session["scenario_type"], session["difficulty_bucket"], session["category_bucket"])
            facts.update([*session, *profile, *tags, len(tags), (profile["average_prior_rating"], style), labels])
        return Counter({fact: times / len(sessions) for fact, times in facts.items()})

    theirs = shares(public[0])
    ours = shares([json.loads(session_line(session)) for session in draw_sessions(listings, count=4_000)])
    assert set(ours) <= set(theirs)
    assert all(abs(ours[fact] - share) < 0.05 for fact, share in theirs.items())
