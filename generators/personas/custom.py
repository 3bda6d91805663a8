"""A persona from a user's Python file, which lists its edits in `EDITS`."""

import sys
import traceback
from pathlib import PurePath
from types import ModuleType

from generators.dialogue.edits import Edit
from protocol.errors import BadInput

_SHAPE = (
    "A persona file imports `edit` and `Stage` from generators.dialogue, puts `@edit(Stage.TYPE)` or another stage\n"
    "on each function (act, talk, dice), and lists those functions in EDITS."
)


def edits_from(name: str, text: str) -> list[Edit]:
    """Runs the file's text, so that a worker needs no copy of it."""
    module = ModuleType(f"footfall_persona.{_stem(name)}")
    sys.modules[module.__name__] = module
    try:
        exec(compile(text, name, "exec"), vars(module))
    except SyntaxError as error:
        raise BadInput(f"{name}, line {error.lineno}: {error.msg}. Correct the persona file.") from None
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == name]
        place = f"{name}, line {lines[-1]}" if lines else name
        raise BadInput(f"{place}: the persona file raised {error!r}.\n{_SHAPE}") from None
    edits = getattr(module, "EDITS", None)
    if not (isinstance(edits, list | tuple) and edits and all(isinstance(edit, Edit) for edit in edits)):
        raise BadInput(f"{name}: EDITS is missing, or is not a list of edits.\n{_SHAPE}")
    return list(edits)


def fingerprint(name: str, text: str) -> str:
    """The file's name counts, because it names the edits and so seeds their dice. Its folder does not."""
    return f"{_stem(name)}\n{text}"


def _stem(name: str) -> str:
    return PurePath(name).stem.replace(".", "_")
