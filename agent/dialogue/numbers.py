"""Numbers in words: "twenty-five", "five and a half", "three quarters"."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {"dozen": 12}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 1000}
_FRACTIONS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fifth": 5, "fifths": 5, "tenth": 10}
_LENGTHS = ("inch", "inches")

NUMBER_WORDS = frozenset([*_VALUES, *_SCALES, *_FRACTIONS, "couple"])


def read_number(words: list[str], start: int) -> tuple[float, int] | None:
    """The number at `start`, and where it ends. A fraction of anything but an inch is given in percent."""
    if words[start] in _FRACTIONS:
        alone = words[start] == "half" or words[start - 1 : start] == ["a"]
        return _fraction(words, 1, start) if alone else None
    if words[start] == "couple":
        scale = start + 1 + (_at(words, start + 1) == "of")
        return (2 * _SCALES[words[scale]], scale + 1) if _at(words, scale) in _SCALES else None
    value, end = _whole(words, start)
    if end == start:
        return None
    if words[end : end + 2] == ["and", "a"] and (parts := _FRACTIONS.get(_at(words, end + 2))):
        return value + 1 / parts, end + 3
    if _at(words, end) in _FRACTIONS and value < _FRACTIONS[words[end]]:
        return _fraction(words, value, end)
    if _at(words, end) == "point" and (decimal := _VALUES.get(_at(words, end + 1), 10)) < 10:
        return value + decimal / 10, end + 2
    # "One" is usually a pronoun.
    return None if words[start:end] == ["one"] and _at(words, end) not in (*_LENGTHS, "percent") else (value, end)


def _whole(words: list[str], start: int) -> tuple[float, int]:
    if words[start].isascii() and words[start].replace(".", "", 1).isdigit():
        return float(words[start][:15]), start + 1
    value, end = 0, start
    while word := _at(words, end):
        if word in _SCALES and value < _SCALES[word]:
            value = max(value, 1) * _SCALES[word]
        elif word in _VALUES and (end == start or (value > 19 and value % (100 if _VALUES[word] > 9 else 10) == 0)):
            value += _VALUES[word]
        else:
            break
        end += 1
    return value, end


def _fraction(words: list[str], count: float, at: int) -> tuple[float, int]:
    share = count / _FRACTIONS[words[at]]
    of_length = any(word in _LENGTHS for word in words[at + 1 : at + 4])
    return (round(share, 2) if of_length else 5 * round(20 * share)), at + 1


def _at(words: list[str], at: int) -> str:
    return words[at] if at < len(words) else ""
