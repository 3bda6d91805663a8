from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.inputs.config import read_config
from protocol.errors import BadInput


class Options(msgspec.Struct):
    catalog: str | None = None
    results: Path = Path("results")
    workers: Annotated[int, msgspec.Meta(ge=1)] | None = None
    turn_timeout: float = 30.0
    persona: tuple[str, ...] = ()
    targets: Literal["popular", "uniform"] = "popular"
    option: dict[str, Any] = {}
    tag: str | None = None


def read(folder, text):
    (folder / "footfall.toml").write_bytes(text.encode())
    return read_config(folder / "footfall.toml", Options)


def test_gives_only_what_the_file_sets_however_it_is_spelt(tmp_path):
    text = (
        "\ufeffTurn-Timeout = 5\r\nPERSONA = 'typos'\r\nresults = 'C:\\new'\r\ntag = 2027\r\n[option]\r\nTop_K = 3\r\n"
    )
    assert read(tmp_path, text) == {
        "turn_timeout": 5.0,
        "persona": ("typos",),
        "results": Path("C:\\new"),
        "tag": "2027",
        "option": {"Top_K": 3},
    }
    assert read(tmp_path, "") == {}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("wokers = 2", "Did you mean workers?"),
        ("workers = 'two'", "must be a whole number"),
        ("workers = true", "must be a whole number"),
        ("workers = 0", "a whole number >= 1"),
        ("persona = [1.5]", "must be text in quotes"),
        ("targets = 'all'", "one of popular, uniform"),
        ("turn_timeout = nan", "not a number"),
        ("turn_timeout = 0,5", "numbers as 0.5"),
        ('catalog = "C:\\Users\\me.csv"', "single quotes"),
        ('catalog = "data\\new.csv"', "single quotes"),
        ("catalog = “shop.csv”", "curly quotes"),
        ("catalog = shop.csv", 'text in "quotes"'),
        ('catalog = "shop.csv', 'text in "quotes"'),
        ("TAG = 'b'", "set twice"),
        ("tag = 'b'", "set twice"),
        ("[footfall]", "remove that heading"),
        ("a." * 100 + "a = 1", "too deeply nested"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_remedy(tmp_path, line, said):
    with pytest.raises(BadInput, match=r"footfall\.toml, line 2: ") as error:
        read(tmp_path, f"tag = 'a'\n{line}\n")
    assert said in str(error.value)


PIECES = [
    *Options.__struct_fields__,
    *"=[]{}\"'.,#\\\n\r 1",
    " = ",
    "true",
    "inf",
    "1979-05-27",
    "[" * 2000,
    "9" * 5000,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12))
def test_any_text_is_read_or_refused(tmp_path_factory, pieces):
    with suppress(BadInput):
        assert set(read(tmp_path_factory.mktemp("toml"), "".join(pieces))) <= set(Options.__struct_fields__)
