"""A project for the agent in dial.py. Benchmarks use it too."""

import shutil
from pathlib import Path

from tests.support import write_lines


def word(number):
    return "".join("bcdfghjkqz"[int(digit)] for digit in f"{number:06d}")


def product(number, product_id="P{}", title="Acme {} Sandal"):
    return {
        "parent_asin": product_id.format(number),
        "title": title.format(word(number)),
        "categories": [f"Kind{word(number)}"],
        "features": ["Soft sole"],
        "rating_number": 200_000 // (1 + number),
    }


def session(number, product_id="P{}", sample_id="s{}", scenario="buying"):
    return {
        "sample_id": sample_id.format(number),
        "scenario_type": scenario,
        "ground_truth": {"parent_asin": product_id.format(number)},
        "user_profile": {},
    }


def make_project(folder, products=1500):
    shutil.copy(Path(__file__).with_name("dial.py"), folder)
    write_lines(folder / "catalog.jsonl", map(product, range(products)))
    write_lines(folder / "dev.jsonl", map(session, range(1, 61)))
    (folder / "footfall.toml").write_text('agent = "dial.py"\ncatalog = "catalog.jsonl"\nworkers = 1\n')
    return folder
