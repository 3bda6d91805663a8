"""A customer who speaks from a file of recorded wordings: `frames`, `categories` and `constraints`."""

import json
from collections.abc import Mapping
from string import Formatter

import msgspec

from generators.dialogue.acts import Act
from generators.dialogue.dice import Dice
from generators.dialogue.edits import Edit, Stage
from generators.dialogue.talk import Talk
from protocol.errors import BadInput

_SLOTS = {
    "buying": {"category", "wish"},
    "browsing": {"category"},
    "override_open": {"category", "wish"},
    "reveal_one": {"wish"},
    "reveal_two": {"wish", "wish2"},
    "override": {"wish"},
    "nothing_more": set(),
    "refuse": set(),
    "nudge": set(),
}
_DECLINES = ("nothing_more", "refuse")
_FRAME_OF_FORM = {"leaning": "override_open", "no_preference": "refuse", "reveal": "reveal_one"}


class _Wordings(msgspec.Struct, forbid_unknown_fields=True):
    frames: dict[str, list[str]] = {}
    categories: dict[str, str | list[str]] = {}
    constraints: dict[str, str | list[str]] = {}


def edits_from(name: str, text: str) -> list[Edit]:
    """All of the file's wordings, or for `FILE:frames` its frames alone. What it lacks stays as it is."""
    wordings = _parse(name.removesuffix(":frames"), text, frames_only=name.endswith(":frames"))
    categories, constraints = _choices(wordings.categories), _choices(wordings.constraints)

    def category(act: Act, talk: Talk, dice: Dice) -> Act | None:
        names = categories.get(act.category)
        return act.but(category=dice.pick(names)) if names else None

    def wishes(act: Act, talk: Talk, dice: Dice) -> Act:
        return act.worded(lambda wish: dice.about(wish).pick(constraints.get(wish, [""])))

    def frame(act: Act, talk: Talk, dice: Dice) -> str | None:
        said = [wish.said for wish in act.wishes]
        kind = "reveal_two" if act.form == "reveal" and len(said) > 1 else _FRAME_OF_FORM.get(act.form, act.form)
        frames = wordings.frames.get(kind)
        if not frames or ("wish" in _SLOTS[kind] and not said):
            return None
        first = said.pop(0) if kind == "reveal_two" else None
        rest = " and ".join(said)
        attribute = act.attribute.replace("_", " ")
        return dice.pick(frames).format(
            category=act.category, wish=rest if first is None else first, wish2=rest, attribute=attribute
        )

    return [
        Edit("recorded.category", Stage.WORD, category),
        Edit("recorded.wishes", Stage.WORD, wishes),
        Edit("recorded.frame", Stage.FRAME, frame),
    ]


def fingerprint(name: str, text: str) -> str:
    """What of the file shapes speech."""
    return f"{name.endswith(':frames')}\0{text}"


def _choices(wordings: Mapping[str, str | list[str]]) -> dict[str, list[str]]:
    return {key: [value] if isinstance(value, str) else value for key, value in wordings.items()}


def _parse(path: str, text: str, *, frames_only: bool) -> _Wordings:
    shape = (
        'A wordings file is {"frames": {KIND: [sentence]}, "categories": {NAME: words}, "constraints": {WISH: words}}.'
    )
    try:
        wordings = msgspec.convert(json.loads(text), _Wordings)
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}, line {error.lineno}: broken JSON ({error.msg}).\n{shape}") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {error}.\n{shape}") from None
    if frames_only:
        wordings = _Wordings(wordings.frames)
    if not (wordings.frames or wordings.categories or wordings.constraints):
        raise BadInput(f"{path}: holds no {'frames' if frames_only else 'wordings'}.\n{shape}")
    for kind, frames in wordings.frames.items():
        _check_frames(f"{path}, frames.{kind}", kind, frames)
    for section in ("categories", "constraints"):
        for key, options in _choices(getattr(wordings, section)).items():
            if not (options and all(map(str.strip, options))):
                raise BadInput(f"{path}, {section}: the wording of {key!r} is empty. Write one, or delete the entry.")
    return wordings


def _check_frames(place: str, kind: str, frames: list[str]) -> None:
    if kind not in _SLOTS:
        raise BadInput(f"{place}: unknown kind of frame. The kinds are {', '.join(_SLOTS)}.")
    if not frames:
        raise BadInput(f"{place}: the list is empty. Add a sentence, or delete the entry.")
    needed = _SLOTS[kind]
    optional = {"attribute"} if kind in _DECLINES else set()
    for index, frame in enumerate(frames):
        slots = _slots(frame)
        if slots is None or slots - optional != needed:
            wanted = " and ".join(f"{{{slot}}}" for slot in sorted(needed))
            rule = (
                f"needs {wanted} and no other slot" if needed else "takes no slot" + " but {attribute}" * len(optional)
            )
            raise BadInput(
                f"{place}[{index}]: {frame[:200]!r}\nThis kind of frame {rule}. Write a brace as {{{{ or }}}}."
            )


def _slots(frame: str) -> set[str] | None:
    """None for a frame with a stray brace, a format or a conversion."""
    try:
        fields = [field[1:] for field in Formatter().parse(frame)]
    except ValueError:
        return None
    if any(spec or conversion for _, spec, conversion in fields):
        return None
    return {slot for slot, _, _ in fields if slot is not None}
