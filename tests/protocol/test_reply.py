import enum
import marshal

import numpy as np

from protocol.reply import read_reply, slate_of


def test_subclasses_become_plain_values():
    class Ask(str, enum.Enum):  # noqa: UP042
        COLOR = "color"

    class Id:
        def __str__(self):
            return np.str_("b")

    raw = {"message": np.str_("hi"), "ask_attribute": Ask.COLOR, "recommendations": [np.str_("a"), Id()]}
    assert marshal.loads(marshal.dumps(read_reply(raw))) == ("hi", "color", ["a", "b"], 0, 0)


def test_the_slate_is_the_first_ten_known_ids_however_long_the_list():
    known = [str(n) for n in range(12)]
    assert slate_of(["x"] * 500 + ["0"] + known, set(known)) == (known[:10], ["x"] * 500)
