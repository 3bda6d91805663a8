"""The sentence-model route, with a two-dimensional model that knows one idea: staying dry."""

import numpy as np
import pytest

from agent.semantic import model
from agent.strategies.stages import dense
from tests.agent.strategies.market import ROWS, catalog_of, talk

REQUEST = "something for a monsoon"


@pytest.fixture
def encoder(monkeypatch, tmp_path):
    class Encoder:
        digest, embedded, limit = "dry", 0, 1000

        def __init__(self, name, *, provider):
            Encoder.chosen = name, provider

        def encode(self, texts):
            if Encoder.embedded + len(texts) > Encoder.limit:
                raise KeyboardInterrupt
            Encoder.embedded += len(texts)
            return np.array([[1, 0] if "monsoon" in t or "Taped" in t else [0, 1] for t in texts], np.float32)

    monkeypatch.setattr(model, "Encoder", Encoder)
    monkeypatch.setattr(dense, "CHUNK", 10)
    monkeypatch.setenv("FOOTFALL_CACHE", str(tmp_path / "cache"))
    return Encoder


def test_the_weight_decides_how_much_hybrid_heeds_the_model(catalog, encoder):
    assert talk(catalog, "hybrid").say(REQUEST)[0] != "raincoat"
    assert encoder.embedded == 0
    assert talk(catalog, "hybrid", semantic=0.1).say(REQUEST)[0] != "raincoat"
    assert talk(catalog, "hybrid", semantic=10).say(REQUEST)[0] == "raincoat"


def test_tracks_browses_with_the_chosen_model_and_provider(catalog, encoder):
    shopper = talk(catalog, "tracks", dense="sentence", model="bge", provider="CUDAExecutionProvider")
    shopper.say(REQUEST)
    assert shopper.evidence("raincoat")["routes"]["dense"] == 1
    assert encoder.chosen == ("bge", "CUDAExecutionProvider")


def test_an_interrupted_index_resumes_and_serves_only_its_catalog_and_model(catalog, encoder, tmp_path):
    encoder.limit = 25
    with pytest.raises(KeyboardInterrupt):
        talk(catalog, "tracks", dense="sentence")
    assert encoder.embedded == 20
    encoder.limit = 1000
    talk(catalog, "tracks", dense="sentence")
    assert encoder.embedded == len(ROWS)
    talk(catalog_of(tmp_path, ROWS[1:]), "tracks", dense="sentence")
    assert encoder.embedded == 2 * len(ROWS) - 1
    encoder.digest = "other"
    talk(catalog, "tracks", dense="sentence")
    assert encoder.embedded == 3 * len(ROWS) - 1
