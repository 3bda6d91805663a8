"""On few sessions and personas. `python -m benchmarks.defects` does the same with the default settings."""

import pytest

import harness
from generators.catalog import generate_catalog
from generators.persona import BUILT_IN
from tests.harness.stress import defects
from tests.support import write_lines

pytestmark = pytest.mark.usefixtures("no_pages")

PERSONAS = sorted({"impatient", *(sign for sign in defects.SIGNS.values() if sign in BUILT_IN)})
SHOWN_BY = {
    "repeated_list": "fickle",
    "shown_too_early": "fickle",
    "repeated_question": "impatient",
    "never_asked": "impatient",
}


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    folder = tmp_path_factory.mktemp("defects")
    catalog = write_lines(folder / "catalog.jsonl", generate_catalog(2000, 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        shared = {"catalog": catalog, "workers": 1, "seed": 1, "shrink": 0}
        baseline = harness.stress(**shared, sessions=200, persona=PERSONAS)
        yield shared | {"baseline": baseline.run_id, "sessions": 1}


@pytest.mark.parametrize(("name", "sign"), defects.SIGNS.items())
def test_a_planted_defect_is_flagged_and_named(options, name, sign):
    persona = SHOWN_BY.get(sign, sign)
    limit = None if name in ("StalePreference", "NegationAsWish", "LiteralCategory") else 80
    result = harness.stress(**options, agent=f"{defects.__file__}:{name}", persona=persona, limit=limit)
    assert not result.passed
    assert sign in defects.pointed_at(result.stress)


def test_the_sound_agent_passes_against_its_own_baseline(options):
    result = harness.stress(**options, persona=PERSONAS, limit=40)
    assert result.passed and {drop.delta for drop in result.stress.baseline.drops} == {0}
