"""How often footfall's intervals, tests and race are right, on simulated agents whose true scores are known.

Run as `python -m benchmarks.statistics [--trials N] [PART...]`.
"""

import argparse

import numpy as np

from generators.public_set import PUBLIC_SHARES
from harness.analysis.statistics.betting import Bets, next_round
from harness.analysis.statistics.interval import estimate, score_interval
from harness.analysis.statistics.paired import Paired, holm
from protocol.scoring import Hit, session_score

HITS = {Hit(1, 1): 0.25, Hit(2, 1): 0.45, Hit(3, 1): 0.15, Hit(4, 1): 0.09, Hit(3, 2): 0.04, Hit(6, 5): 0.02}
HIT_SCORES = np.array([session_score(hit) for hit in HITS])
HIT_CHANCES = np.array(list(HITS.values()))
HIT_MEAN = float(HIT_SCORES @ HIT_CHANCES)
FIELD = (0.01, 0.03, 0.06, 0.20, 0.28)
SPLIT = (293, 211, 89, 77, 61, 43, 18, 8)
"""A first confirmation's sessions in each popularity stratum, on the stand-in catalog."""


def scores(rng, misses, sessions):
    """One row of independent session scores for each miss rate."""
    shape = (len(misses), sessions)
    return rng.choice(HIT_SCORES, shape, p=HIT_CHANCES) * (rng.random(shape) >= np.array(misses)[:, None])


def paired(differences):
    return Paired(differences, np.ones(len(differences)))


def coverage(miss, trials, sessions=200):
    """How often the interval holds the true score."""
    rows = scores(np.random.default_rng(1), [miss] * trials, sessions)
    intervals = (score_interval(row, np.ones(sessions)) for row in rows)
    return np.mean([low <= HIT_MEAN * (1 - miss) <= high for low, high in intervals])


def weighted_coverage(misses, trials):
    """How often the weighted interval holds the true score, and its range a private set's. One miss rate a stratum."""
    rng = np.random.default_rng(8)
    weights = np.repeat(np.divide(PUBLIC_SHARES, SPLIT), SPLIT)
    truth = HIT_MEAN * (1 - np.dot(misses, PUBLIC_SHARES))
    held = []
    for _ in range(trials):
        drawn = scores(rng, np.repeat(misses, SPLIT), 1)[:, 0]
        found = estimate(drawn, np.ones(len(drawn)), weights=weights)
        private = scores(rng, rng.choice(misses, 800, p=PUBLIC_SHARES), 1).mean()
        held.append((found.low <= truth <= found.high, found.private_low <= private <= found.private_high))
    return np.mean(held, axis=0)


def false_winners(miss, trials, sessions=200):
    """How often `compare` tells two agents with the same distribution apart."""
    rng = np.random.default_rng(2)
    return np.mean([paired(np.subtract(*scores(rng, [miss] * 2, sessions))).p_value() < 0.05 for _ in range(trials)])


def unlike_differences(miss, trials, sessions=200):
    """An agent that sometimes misses, less a slower one with the same mean that never does."""
    return scores(np.random.default_rng(3), [miss] * trials, sessions) - HIT_MEAN * (1 - miss)


def failed_nights(drop, trials, sessions=1000, personas=12):
    """How often the stress gate fails when 2% of sessions flip by chance and one persona loses `drop`."""
    rng = np.random.default_rng(4)
    misses = [0.01 + drop / HIT_MEAN] + [0.01] * (personas - 1)
    failed = 0
    for _ in range(trials):
        tests = [paired(row) for row in scores(rng, misses, sessions) - scores(rng, [0.01] * personas, sessions)]
        corrected = holm([test.p_worse() for test in tests])
        failed += any(p < 0.01 and test.delta <= -0.01 for p, test in zip(corrected, tests, strict=True))
    return failed / trials


def race(rng, misses, budget):
    """The winner or None, and the running total of agent-sessions at each look, keyed by sessions played."""
    bets, played, spent = Bets(len(misses)), 0, {0: 0}
    while len(bets.alive) > 1 and played < budget:
        size = min(next_round(played), budget - played)
        spent[played + size] = spent[played] + size * len(bets.alive)
        bets.observe(scores(rng, [misses[entrant] for entrant in bets.alive], size))
        played += size
    return (bets.alive[0] if len(bets.alive) == 1 else None), spent


def false_race_winners(misses, trials, budget=5000):
    rng = np.random.default_rng(5)
    return np.mean([race(rng, misses, budget)[0] is not None for _ in range(trials)])


def race_cost(misses, trials):
    """The least budget at which the first agent wins 90% of races, and the mean agent-sessions with it and without."""
    rng = np.random.default_rng(6)
    races = [race(rng, misses[::-1], 20_000) for _ in range(trials)]
    won_at = [max(spent) if winner == len(misses) - 1 else np.inf for winner, spent in races]
    budget = np.quantile(won_at, 0.9, method="higher")
    capped = np.mean([spent[min(budget, max(spent))] for _, spent in races])
    return int(budget), capped, np.mean([spent[max(spent)] for _, spent in races])


def fixed_sessions(misses, trials):
    """The sessions at which the first agent beats each other one at 5%, with no correction, 90% of the time."""

    def power(sessions):
        rng = np.random.default_rng(7)
        fields = (scores(rng, misses, sessions) for _ in range(trials))
        return np.mean([all(paired(row - rows[0]).p_worse() < 0.025 for row in rows[1:]) for rows in fields])

    low, high = 500, 2500
    while high - low > 20:
        middle = (low + high) // 2
        low, high = (low, middle) if power(middle) >= 0.9 else (middle, high)
    return high


def show_intervals(trials):
    print(f"Coverage of the 95% interval, {trials} trials of 200 sessions")
    for miss in (0, 0.0025, 0.005, 0.01, 0.0125, 0.015, *np.arange(0.02, 0.101, 0.01)):
        print(f"  {miss:6.2%} zeros  {coverage(miss, trials):.1%}")
    for first, last in ((0.01, 0.01), (0.05, 0.05), (0.2, 0.2), (0.2, 0.01), (0.01, 0.2)):
        held, predicted = weighted_coverage(np.linspace(first, last, len(SPLIT)), trials)
        print(f"  weighted, {first:.0%} to {last:.0%} zeros by popularity  {held:.1%}; private range {predicted:.1%}")


def show_tests(trials):
    from scipy.stats import ttest_1samp

    print(f"A winner named between equal agents, {trials} trials of 200 sessions")
    for miss in (0, 0.01, 0.05, 0.1, 0.3):
        print(f"  same distribution, {miss:4.0%} zeros  {false_winners(miss, trials):.1%}")
    for miss in (0.005, 0.01, 0.02, 0.05):
        rows = unlike_differences(miss, trials)
        ours = np.mean([paired(row).p_value() < 0.05 for row in rows])
        plain = np.mean(ttest_1samp(rows, 0, axis=1).pvalue < 0.05)
        print(f"  same mean, one with {miss:4.1%} zeros  {ours:.1%}  (t test {plain:.1%})")


def show_gate(trials):
    print(f"Failed nights of {trials // 5}, twelve personas")
    for drop, sessions in ((0, 1000), (0, 200), (0.02, 1000), (0.02, 3000)):
        print(f"  true drop {drop}, {sessions} sessions  {failed_nights(drop, trials // 5, sessions):.1%}")


def show_race(trials):
    print(f"Races, {trials // 5} each")
    for misses in ([0.03] * 2, [0.2] * 2, [0.03] * 5):
        rate = false_race_winners(misses, trials // 5)
        print(f"  {len(misses)} equal agents that miss {misses[0]:.0%}: a winner within 5000 sessions in {rate:.1%}")
    for misses in (FIELD, FIELD[:2]):
        fixed = fixed_sessions(misses, trials // 5) * len(misses)
        budget, capped, uncapped = race_cost(misses, trials // 5)
        print(
            f"  {misses}: at 90% power (budget {budget}) {capped:.0f} agent-sessions against {fixed} fixed, "
            f"{capped / fixed:.2f}x; run to the end, {uncapped / fixed:.2f}x"
        )


PARTS = {"intervals": show_intervals, "tests": show_tests, "gate": show_gate, "race": show_race}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--trials", type=int, default=10_000)
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.trials)
