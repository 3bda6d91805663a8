"""User profiles in the public set's shape. They say nothing of the target."""

import json
from functools import cache
from random import Random

# Weights follow how often the public set has each value.
_TAG_COUNTS = {1: 6, 2: 43, 3: 30, 4: 121}
_TAGS = {
    "fit": 130,
    "material": 112,
    "comfort": 95,
    "style": 52,
    "durability": 21,
    "performance": 11,
    "warmth": 8,
    "weather": 5,
}
_RATINGS = {1.0: 14, 2.0: 9, 3.0: 22, 4.0: 21, 5.0: 134}
_RATING_STYLES = {4.0: "mixed", 5.0: "usually positive"}
_POOL_SIZE = 2048


def draw_profile(rng: Random) -> str:
    """A `user_profile` as JSON text, spelled as it is when read back from a file."""
    return _profile(int(rng.random() * _POOL_SIZE))


@cache
def _profile(number: int) -> str:
    rng = Random(number)
    (count,) = rng.choices(list(_TAG_COUNTS), list(_TAG_COUNTS.values()))
    (rating,) = rng.choices(list(_RATINGS), list(_RATINGS.values()))
    tags = sorted(_TAGS, key=lambda tag: rng.expovariate(_TAGS[tag]))[:count]
    style = _RATING_STYLES.get(rating, "critical")
    profile = {
        "average_prior_rating": rating,
        "preference_tags": tags,
        "purchase_frequency": "3-4 prior purchases",
        "rating_style": style,
        "summary": f"Prior purchases emphasize {', '.join(tags)}; ratings are {style}.",
    }
    return json.dumps(profile)
