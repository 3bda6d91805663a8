import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks import statistics as simulated
from harness.analysis.statistics.betting import DROP_AT, Bets
from harness.analysis.statistics.interval import estimate, score_interval
from harness.analysis.statistics.paired import Paired, holm

SCORES = st.sampled_from([0.0, 0.55, 0.81, 0.96, 0.98, 1.0])


@pytest.mark.parametrize(("hits", "sessions"), [(190, 200), (3, 10), (1, 2)])
def test_hits_and_misses_get_the_jeffreys_interval(hits, sessions):
    found = score_interval(np.arange(sessions) < hits, np.ones(sessions))
    assert found == pytest.approx(stats.beta(hits + 0.5, sessions - hits + 0.5).interval(0.95))


@pytest.mark.parametrize(("miss", "most"), [(0, 1), (0.01, 1), (0.02, 0.97), (0.1, 0.97)])
def test_intervals_cover_the_true_score(miss, most):
    assert 0.93 <= simulated.coverage(miss, 1500) <= most


def test_repeating_every_session_does_not_narrow_the_interval():
    scores = simulated.scores(np.random.default_rng(0), [0.05], 100)[0]
    assert score_interval(scores * 12, np.full(100, 12)) == pytest.approx(score_interval(scores, np.ones(100)))


def test_weighted_intervals_cover_and_predict_a_private_set():
    assert simulated.weighted_coverage(np.linspace(0.2, 0.01, 8), 800).min() >= 0.93
    assert estimate([1, 1, 0], [1, 1, 1], weights=[2, 1, 1]).effective_sessions == pytest.approx(16 / 6)


@given(st.lists(st.tuples(SCORES, st.integers(1, 30)), min_size=1, max_size=30))
def test_an_interval_holds_its_score(clusters):
    scores, counts = np.array(clusters).T
    found = estimate(scores * counts, counts)
    assert 0 <= found.private_low <= found.low <= found.score <= found.high <= found.private_high <= 1


def test_the_interval_does_without_the_slow_imports():
    code = (
        "import sys, harness.analysis.statistics.interval; print({'scipy.stats', 'scipy.optimize'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("wins", "losses"), [(0, 6), (0, 20), (3, 12), (40, 60), (10, 10), (9, 10)])
def test_flips_get_the_exact_sign_test(wins, losses):
    found = simulated.paired(np.repeat([1, -1, 0], [wins, losses, 100])).p_worse()
    assert found == pytest.approx(stats.binomtest(losses, wins + losses, alternative="greater").pvalue, rel=0.08)


def test_the_bounds_are_those_of_a_dirichlet_reweighting():
    rng = np.random.default_rng(0)
    differences = np.subtract(*simulated.scores(rng, [0.02, 0.1], 60))
    weights = rng.dirichlet(np.ones(61), 40_000)
    found = simulated.paired(differences).test()
    assert found.low == pytest.approx(np.quantile(weights @ np.append(differences, -1), 0.025), abs=0.002)
    assert found.high == pytest.approx(np.quantile(weights @ np.append(differences, 1), 0.975), abs=0.002)


@given(st.lists(st.tuples(SCORES, SCORES, st.integers(1, 5)), min_size=1, max_size=40))
def test_the_paired_test_is_symmetric_and_agrees_with_its_interval(clusters):
    first, second, counts = np.array(clusters).T
    forth, back = (Paired(sign * (second - first) * counts, counts).test() for sign in (1, -1))
    assert -1 <= forth.low <= forth.delta <= forth.high <= 1
    assert (forth.low, forth.p_value) == pytest.approx((-back.high, back.p_value), abs=1e-6)
    assert (forth.p_value < 0.05) == (forth.low > 0 or forth.high < 0)


def test_equal_agents_are_seldom_told_apart():
    assert simulated.false_winners(0.1, 1000) < 0.06
    assert simulated.false_race_winners([0.1, 0.1], 300, budget=1000) < 0.06


@pytest.mark.parametrize("miss", [0.01, 0.02])
def test_the_level_holds_for_equal_means_of_different_shapes(miss):
    differences = simulated.unlike_differences(miss, 600)
    assert np.mean([simulated.paired(row).p_value() < 0.05 for row in differences]) < 0.05


def test_a_noisy_agent_seldom_fails_the_gate_and_a_worse_one_does():
    assert simulated.failed_nights(0, 200) <= 0.02
    assert simulated.failed_nights(0.05, 10) == 1


@pytest.mark.parametrize(("miss", "sessions"), [(0.0, 200), (0.05, 1000)])
def test_the_detectable_difference_is_found_four_times_in_five(miss, sessions):
    rng = np.random.default_rng(0)

    def sample(drop):
        return simulated.paired(np.subtract(*simulated.scores(rng, [miss + drop / simulated.HIT_MEAN, miss], sessions)))

    drop = np.mean([sample(0).detectable() for _ in range(20)])
    assert 0.72 <= np.mean([sample(drop).p_value() < 0.05 for _ in range(400)]) <= 0.88


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.7, 0.9]) == [1, 1]
    assert holm([]) == []


def test_the_race_finds_the_best_for_half_of_a_fixed_design():
    _, spent, _ = simulated.race_cost(simulated.FIELD, 150)
    assert spent <= 0.5 * len(simulated.FIELD) * simulated.fixed_sessions(simulated.FIELD, 150)


def test_the_evidence_does_not_depend_on_how_often_one_looks():
    scores = simulated.scores(np.random.default_rng(0), [0.1, 0.15, 0.2], 60)
    once, often = Bets(3), Bets(3)
    once.observe(scores)
    for column in scores.T:
        often.observe(column[:, None])
    assert 1 < once.evidence.max() < DROP_AT
    assert once.evidence == pytest.approx(often.evidence)
