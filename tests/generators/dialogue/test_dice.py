from collections import Counter

from generators.dialogue import Dice


def test_draws_are_even_along_a_chain_and_across_keys():
    dice = Dice("owner", "act")
    for draws in ([dice.below(6) for _ in range(6000)], [Dice("owner", str(key)).below(6) for key in range(6000)]):
        assert sorted(Counter(draws)) == list(range(6))
        assert all(880 < count < 1120 for count in Counter(draws).values())


def test_a_subject_falls_the_same_way_in_every_act():
    draws = [Dice("owner", act).about(subject).below(10**9) for subject in ("x", "\ud83d") for act in "ab"]
    assert draws[0] == draws[1] != draws[2] == draws[3]
