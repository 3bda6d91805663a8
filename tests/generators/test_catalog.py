import os
import re
import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import spearmanr

from benchmarks.catalog_figures import PUBLISHED, figures
from generators.catalog import MAX_PRODUCTS, generate_catalog
from generators.catalog.layout import layout
from generators.catalog.taxonomy import categories, category_sizes
from generators.family import family_key
from protocol.card import category_name
from protocol.errors import BadInput
from protocol.product import Product
from tests.support import ROOT, read_lines, shared


@pytest.fixture(scope="module")
def rows():
    return list(generate_catalog(50_000, 0))


def test_every_published_figure_is_met(rows):
    # These are counts of a few rare events, or medians of a few hundred targets.
    noisy = ("prices that are strings", "no store", "candidates left")
    measured = figures(rows)
    for name, published in PUBLISHED.items():
        assert measured[name] == pytest.approx(published, rel=0.25 if name.startswith(noisy) else 0.1), name


@pytest.mark.parametrize("count", [1_000, 100_000])
def test_popularity_holds_at_other_sizes_and_neither_order_nor_id_leaks_it(count):
    ids, _, ratings = zip(*layout(count, 1), strict=True)
    assert len(set(ids)) == count
    assert np.percentile(ratings, [25, 50, 75, 90]) == pytest.approx([3, 12, 59, 260], rel=0.03)
    for leak in (range(1_000), ids[:1_000]):
        assert abs(spearmanr(leak, ratings[:1_000]).statistic) < 0.1


@given(st.integers(1, MAX_PRODUCTS))
@settings(max_examples=20)
def test_category_sizes_add_up(count):
    sizes = category_sizes(count)
    assert sum(sizes) == count and min(sizes) >= 0


def test_each_category_has_one_name_of_its_own():
    names = [{category_name(Product("", categories=path)) for _, path in category.paths} for category in categories()]
    assert all(len(name) == 1 for name in names)
    assert len(set.union(*names)) == len(category_sizes(1))


@given(st.integers(1, 40), st.integers())
@settings(max_examples=5)
def test_any_small_size_and_any_seed(count, seed):
    made = list(generate_catalog(count, seed))
    assert len({row["parent_asin"] for row in made}) == len(made) == count
    assert all(tuple(row) == Product.__struct_fields__ for row in made)


def test_the_seed_alone_decides_the_rows():
    program = "from generators.catalog import generate_catalog as g; print(ascii(list(g(300, 7))))"
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    elsewhere = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=environment, text=True)
    assert elsewhere.strip() == ascii(list(generate_catalog(300, 7))) != ascii(list(generate_catalog(300, -7)))


def test_the_version_costs_no_heavy_import():
    program = "import sys, generators.catalog as c; c.version(); print({'faker', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == "set()"


@pytest.mark.parametrize("count", [0, -1, MAX_PRODUCTS + 1])
def test_a_size_out_of_range_is_refused_at_once(count):
    with pytest.raises(BadInput, match="from 1 to 500,000"):
        generate_catalog(count, 0)


def test_a_listing_agrees_with_itself(rows):
    for row in rows[:5_000]:
        *_, leaf = row["categories"]
        assert leaf[:-3] in row["title"]
        assert row["title"].startswith(row["store"] or "")
        assert 1 <= row["average_rating"] <= 5
        department = row["details"].get("Department", "").lower()[:3]
        assert any(part.lower().startswith(department) for part in row["categories"])
        for bullet in row["features"]:
            if shares := re.findall(r"(\d+)% ", bullet):
                assert sum(map(int, shares)) == 100


def test_near_twins_share_a_family_and_their_bullets(rows):
    families = defaultdict(list)
    for row in rows[:10_000]:
        families[family_key(row["title"])].append(row)
    twins = [family for family in families.values() if len(family) > 1]
    assert 0.03 < sum(map(len, twins)) / 10_000 < 0.08
    assert all(row["features"] == family[0]["features"] for family in twins for row in family)


def test_no_real_brand_or_sentence_appears(rows):
    real = read_lines(shared("kit/real_products.jsonl"))
    assert not {row["store"] for row in real if row["store"]} & {row["store"] for row in rows}
    bullets = Counter(bullet for row in rows for bullet in row["features"])
    common = [bullet for row in real for bullet in row["features"] or () if bullet in bullets]
    assert max(len(bullet.split()) for bullet in common) <= 6
