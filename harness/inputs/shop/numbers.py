"""Prices, ratings and counts as people write them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from harness.inputs.refusal import Flaw, Place, place_name, refusal, shown
from harness.inputs.shop.cells import is_blank, text

_DIGITS = r"[.,]?\d+(?:[.,'’ ]\d+)*"
_CURRENCY_WORDS = "eur|usd|gbp|euros?|dollars?|pounds?|kr|zł|kč|ft|fr|rs|rp|lei|r|руб|円|元|원"
_CURRENCY = rf"(?:[A-Z]{{0,2}}[$£¥¢฿₠-₿]|[A-Z]{{3}}|(?i:{_CURRENCY_WORDS})\.?)"
_AMOUNT = rf"({_CURRENCY})? ?({_DIGITS})(?:[.,][-–]*)? ?({_CURRENCY})?"
_PRICE = re.compile(rf"(?i:from |ab )?(?:[A-Z]{{2,3}} (?=[$£€]))?{_AMOUNT}(?: ?(?:-|–|to) ?{_AMOUNT})?")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[eE][-+]?\d{1,2}")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?P<group>[.,'’ ])(?:\d{2}(?P=group))*\d{3}(?:(?P=group)\d{3})*|\d+)")
_RATING = re.compile(r"(\d+(?:[.,]\d+)?)(?: ?(?:/|out of) ?5)?(?: stars?)?", re.IGNORECASE)
_COUNT = re.compile(rf"\(?{_GROUPED.pattern}(?:[.,]0+)?\)?(?: (?:rating|review)s?)?", re.IGNORECASE)
_UNCLEAR = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_COMMA_GROUPS = ("$", "US$", "£", "¥", "₹", "USD", "GBP", "JPY", "INR")
_LARGEST = 1e15
_LONGEST = 60


class _Unclear(NamedTuple):
    place: Place
    written: str


class Prices:
    """Reads one file's prices. `1.234` has two readings, so it stands only if the other prices settle it."""

    def __init__(self) -> None:
        self._decimal_marks: set[str] = set()
        self._unclear: dict[str, _Unclear] = {}
        self._wordy: _Unclear | None = None
        self._currency = ""

    def read(self, value: object, place: Place) -> float | None:
        """None for an empty cell and for words alone. Raises `Flaw`."""
        if isinstance(value, dict):
            value = value.get("amount", value.get("value", str(value)))
        if is_blank(value):
            return None
        if not isinstance(written := _written(value), str):
            return _typed(written, "price")
        if not any(map(str.isdigit, written)) and not written.startswith("#"):
            self._wordy = self._wordy or _Unclear(place, written)
            return None
        match = _PRICE.fullmatch(written) if len(written) < _LONGEST else None
        if match is None:
            raise _unreadable("price", value, "19.99, 19,99 or 19.99 EUR")
        currency = match[3] or match[1] or ""
        if currency not in ("", "$", "US$", "USD"):
            self._currency = self._currency or currency
        return self._amount(match[2], currency, _Unclear(place, written))

    def settled(self, name: str) -> list[str]:
        """Notes on the prices, once all are read. Raises `BadInput` if one still has two readings."""
        notes = []
        for mark, (place, written) in self._unclear.items():
            if self._decimal_marks != {".", ","} - {mark}:
                digits = next(_UNCLEAR.finditer(written))[0]
                whole, small = digits.replace(mark, ""), digits.replace(mark, ".")
                problem = f"the price {shown(written)} could be {whole} or about {float(small):.2f}"
                raise refusal(name, place, problem, f"Write it as {whole}, or with two decimals.")
            notes.append(f"The price {shown(written)} ({place_name(place)}) is read as thousands, going by the others.")
        if self._wordy:
            example = f"{shown(self._wordy.written)} ({place_name(self._wordy.place)})"
            notes.append(f"Prices without a number, such as {example}, are left out.")
        if self._currency:
            notes.append(f"Prices are not converted from {shown(self._currency)}: the customer says them with a $.")
        return notes

    def _amount(self, digits: str, currency: str, where: _Unclear) -> float:
        whole, fraction = digits, "0"
        if unclear := _UNCLEAR.fullmatch(digits):
            if not (unclear[1] == "," and currency in _COMMA_GROUPS):
                self._unclear.setdefault(unclear[1], where)
        elif not _GROUPED.fullmatch(digits):
            mark = max(".,", key=digits.rfind)
            whole, _, fraction = digits.rpartition(mark)
            if mark in whole or not fraction.isdecimal() or not _GROUPED.fullmatch(whole or "0"):
                raise _unreadable("price", where.written, "19.99, 19,99 or 1,299.00")
            self._decimal_marks.add(mark)
        return _typed(float(f"{_ungrouped(whole)}.{fraction}"), "price")


def rating(value: object) -> float:
    """An average rating. Raises `Flaw`."""
    if not isinstance(value := _written(value), str):
        return _typed(value, "average_rating")
    if match := _RATING.fullmatch(value):
        return _typed(float(match[1].replace(",", ".")), "average_rating")
    raise _unreadable("average_rating", value, "4.5")


def count(value: object) -> int:
    """A number of ratings. It is whole, so `1.234` has one reading. Raises `Flaw`."""
    value = _written(value)
    if isinstance(value, str) and len(value) < _LONGEST and (match := _COUNT.fullmatch(value)):
        value = int(_ungrouped(match[1]))
    if isinstance(value, str) or (number := _typed(value, "rating_number")) != int(number):
        raise _unreadable("rating_number", value, "1234")
    return int(number)


def _written(value: object) -> object:
    """Text with plain digits and spaces, or the number where it is in exponent form."""
    if not isinstance(value, str):
        return value
    written = unicodedata.normalize("NFKC", text(value))
    return float(written.replace(",", ".")) if _EXPONENT.fullmatch(written) else written


def _ungrouped(digits: str) -> str:
    return "".join(filter(str.isdecimal, digits))


def _typed(value: object, field: str) -> float:
    number = float(value) if isinstance(value, Decimal) else value
    if isinstance(number, int | float) and not isinstance(number, bool) and 0 <= number < _LARGEST:
        return number
    raise _unreadable(field, value, "12")


def _unreadable(field: str, value: object, example: str) -> Flaw:
    remedy = f"Write it like {example}, or leave the column out with --map {field}=."
    return Flaw(f"{field} is {shown(value)}, which is not a number of 0 or more", remedy)
