"""Pools of invented names and dates, from Faker."""

from collections.abc import Callable
from datetime import date, timedelta

from faker import Faker

_ENDINGS = "brook dale mere wick haven crest moor vale ridge loom craft wyn ora ette ique ello field gate stead line"
_TRADES = ("", "", "", "", "", " Co.", " Studio", " Supply", " & Sons", " Collective", " Goods", " House")
_MONTHS = "January February March April May June July August September October November December"
_FIRST_DAY = date(2010, 1, 1)
_DAYS = 5_000
_DRAWS = 1_500


class Names:
    """Brands are coined from a surname and an ending, not taken from real makers. Product lines have first names."""

    def __init__(self, seed: int) -> None:
        fake = Faker("en_US", providers=["faker.providers.person"], use_weighting=False)
        fake.seed_instance(seed)
        self._surnames = _pool(fake.last_name)
        self._endings = _ENDINGS.split()
        female, male = _pool(fake.first_name_female), _pool(fake.first_name_male)
        self.lines = {"Women": female, "Girls": female, "Men": male, "Boys": male}
        days = (_FIRST_DAY + timedelta(number) for number in range(_DAYS))
        months = _MONTHS.split()  # `strftime` would follow the user's locale.
        self.dates = [f"{months[day.month - 1]} {day.day}, {day.year}" for day in days]

    def brand(self, number: int) -> str:
        """The brand with this number."""
        rest, surname = divmod(number, len(self._surnames))
        ending = self._endings[(rest + surname) % len(self._endings)]
        return f"{self._surnames[surname]}{ending}{_TRADES[(rest // len(self._endings) + surname) % len(_TRADES)]}"


def _pool(draw: Callable[[], str]) -> list[str]:
    return list(dict.fromkeys(draw() for _ in range(_DRAWS)))
