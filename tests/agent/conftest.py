import pytest

from agent import Agent
from tests.agent.small_shop import rows
from tests.support import write_lines


@pytest.fixture(scope="session")
def small_catalog(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("small") / "catalog.jsonl", rows())


@pytest.fixture(scope="session")
def scorer(small_catalog):
    return Agent(small_catalog)


@pytest.fixture(scope="session")
def helper(small_catalog):
    return Agent(small_catalog, objective="shopper")


@pytest.fixture(params=["scorer", "helper"])
def either(request):
    return request.getfixturevalue(request.param)
