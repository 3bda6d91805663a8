"""The belief's constants, in one place. Chances are of the shopper saying a word; penalties are in nats."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """The defaults model a customer who describes a card, wish by wish."""

    uniform_share: float = 0.1
    """The prior's share that ignores popularity."""
    popularity: float = 1.0
    priced: float = 0.4
    """A listing with a price is on sale, and so a little likelier to be meant."""
    profile: float = 0.03
    prior_in_words: float = 0.8
    """The prior's exponent in free wording, where a popular product soon matches some stray words by chance."""

    in_wish: tuple[float, ...] = (0.3, 0.5, 0.7, 0.85)
    """The chance that a term of the wish being told is said, by the wish's brevity."""
    out_of_turn: float = 0.12
    """The chance of telling a wish that is not the next on the card."""
    in_category: tuple[float, ...] = (0.1, 0.35, 0.65)
    """The chance that a term of the path, the parent or the leaf is said in naming the product."""
    beside_name: float = 0.4
    after_name: float = 0.02
    """How much of that chance is left elsewhere in the opening message, and in later ones."""
    in_title: float = 0.03
    in_text: float = 0.004
    related: float = 0.4
    """A near synonym's chance, against the word itself."""
    described: float = 0.3
    """The same for a word that describes a category and is not in its name, as "boil" does a kettle."""

    stray: float = 0.001
    stray_by_card: float = 0.1
    stray_by_text: float = 0.05
    """The chance that a word is said for no reason: a constant, and parts of its share of cards and of texts."""
    stray_noun: float = 0.0015
    """The same for the noun that names the product, which is why the category comes first."""
    kind_at_first: float = 24.0
    """What being of the named kind adds on the turn that names it."""
    confusable_categories: float = 50.0
    """Among this many categories, each slate that fails halves that, since the name may have been misread."""

    unsaid: tuple[float, ...] = (0.25, 0.55, 1.1, 1.9)
    """What each term of a wish costs if the wish was due and the term was not said, by brevity."""
    unsaid_most: float = 2.5
    unsaid_category: tuple[float, ...] = (0.0, 0.3, 0.9)
    doubted: float = 0.6
    """What is left of a wish withdrawn in words that did not name it."""

    contradiction: float = 1.0
    other_audience: float = 2.5
    excluded: float = 14.0
    over_budget: float = 14.0
    within_budget: float = 1.5
    exact_category: float = 9.0


SCORE = Weights()
SHOPPER = Weights(
    uniform_share=0.5,
    popularity=0.5,
    profile=0.15,
    prior_in_words=1.0,
    in_wish=(0.2, 0.25, 0.3, 0.3),
    out_of_turn=1.0,
    in_title=0.3,
    in_text=0.05,
    kind_at_first=40.0,
    confusable_categories=math.inf,
    within_budget=3.0,
    unsaid=(0.0, 0.0, 0.0, 0.0),
    unsaid_category=(0.0, 0.1, 0.4),
    doubted=0.0,
    contradiction=2.5,
    other_audience=5.0,
)
"""A person recites no card: a word in the title counts as much as one in the first bullets."""
