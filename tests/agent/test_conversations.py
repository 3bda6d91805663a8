"""Model-written conversations in everyday words, on two invented catalogs and under both objectives.

A line of `conversations/*.txt` is `message / message => check value, ...`. A line of a `.catalog` is
`path|title;bullet;...|price|store`, most popular first.
"""

import re
from pathlib import Path

import pytest

from agent import Agent
from tests.agent.small_shop import Chat, row
from tests.support import write_lines

FOLDER = Path(__file__).with_name("conversations")
CASES = [
    pytest.param(path.stem.partition("_")[0], *line.split(" => "), id=line.partition(" => ")[0])
    for path in sorted(FOLDER.glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def products(name):
    for at, line in enumerate((FOLDER / f"{name}.catalog").read_text(encoding="utf-8").splitlines()):
        path, text, price, store = line.split("|")
        title, *bullets = text.split(";")
        made = row(f"{name}{at}", title, [], bullets, price=float(price) if price else None, store=store)
        yield made | {"categories": ["Shop", *path.split(">")], "rating_number": 100 - 2 * at}


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    found = {}
    for name in ("wardrobe", "household"):
        rows = list(products(name))
        catalog = write_lines(tmp_path_factory.mktemp(name) / "catalog.jsonl", rows)
        texts = {each["parent_asin"]: " ".join([each["title"], *each["features"], each["store"]]) for each in rows}
        found[name] = texts, {objective: Agent(catalog, objective=objective) for objective in ("score", "shopper")}
    return found


def holds(check, value, state, shown):
    def among(status, hard=None):
        return any(value in each["value"] and hard in (None, each["hard"]) for each in state[status])

    budget = state["budget"] or {"low": None, "high": None}
    return {
        "wants": lambda: among("active"),
        "lacks": lambda: not among("active"),
        "rejects": lambda: among("rejected"),
        "allows": lambda: not among("rejected"),
        "hard": lambda: among("active", hard=True),
        "soft": lambda: among("active", hard=False),
        "count": lambda: len(state["active"]) == int(value),
        "declines": lambda: value in state["declined"],
        "most": lambda: str(budget["high"] and int(budget["high"])) == value,
        "least": lambda: budget["low"] == float(value),
        "hides": lambda: not any(value in text for text in shown),
        "first": lambda: re.search(value, shown[0]),
        "listed": lambda: re.search(value, shown[0]),
    }[check]()


@pytest.mark.parametrize(("shop", "messages", "expected"), CASES)
def test_conversation(shops, shop, messages, expected):
    texts, agents = shops[shop]
    for objective, agent in agents.items():
        chat = Chat(agent, *messages.split(" / "))
        state, shown = chat.state, [texts[id].lower() for id in chat.shown()]
        for check, _, value in (each.partition(" ") for each in expected.split(", ")):
            # The default objective takes what it has shown as wrong, so only a full list keeps its best first.
            if check != "listed" or objective == "shopper":
                assert holds(check, value, state, shown), (objective, check, value, state, shown)


def test_the_named_kind_stays_first_in_a_catalog_of_few_categories(shops):
    texts, agents = shops["wardrobe"]
    assert "Tote" in texts[Chat(agents["score"], "a tote", "black canvas with a leather lining").shown()[0]]


@pytest.mark.parametrize("answer", ["What clinches it is {}.", "I swear by {}.", "You can't beat {}.", "That'd be {}"])
def test_an_answer_in_an_unknown_frame_counts(shops, answer):
    texts, agents = shops["household"]
    chat = Chat(agents["shopper"], "a kettle", answer.format("temperature control"))
    assert "Glass" in texts[chat.shown()[0]]
    assert "temperature" in chat.values()


def test_a_denial_elsewhere_in_a_title_does_not_excuse_a_rejected_style(tmp_path):
    rows = [
        row("skinny", "No-Gap Skinny Jeans", ["Jeans"], [], ratings=900),
        row("loose", "Baggy Jeans", ["Jeans"], []),
    ]
    agent = Agent(write_lines(tmp_path / "jeans.jsonl", rows), objective="shopper")
    assert Chat(agent, "jeans, anything but skinny").shown() == ["loose"]


def test_apart_from_that_goes_on_and_rules_nothing_out(shops):
    chat = Chat(shops["wardrobe"][1]["score"], "a tote", "Canvas. Apart from that, green.")
    assert (chat.values(), chat.values("rejected")) == (["tote", "canvas", "green"], [])


def test_indifference_to_features_takes_no_wish_back(shops):
    chat = Chat(shops["wardrobe"][1]["score"], "a waterproof jacket", "I'm not bothered about features")
    assert chat.values() == ["waterproof", "jacket"]
