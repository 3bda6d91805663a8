import shutil

import pytest

from agent import Agent
from agent.semantic.model import DEFAULT_MODEL
from protocol.errors import BadInput
from tests.agent.small_shop import Chat


@pytest.fixture(scope="module")
def model_folder(tmp_path_factory):
    """A copy of the model, if it has been fetched before: the tests use no network."""
    pytest.importorskip("onnxruntime")
    hub = pytest.importorskip("huggingface_hub")
    folder = tmp_path_factory.mktemp("model")
    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        if not isinstance(path := hub.try_to_load_from_cache(DEFAULT_MODEL, name), str):
            pytest.skip(f"{DEFAULT_MODEL} has not been fetched")
        shutil.copy(path, folder)
    return folder


@pytest.fixture(scope="module")
def semantic(small_catalog, model_folder):
    return Agent(small_catalog, strategy="semantic")


def test_it_finds_what_shares_no_word_with_the_request(semantic):
    message, footwear = "I need something to wear on my toes and ankles", ("boot", "sneaker")
    chat = Chat(semantic, message)
    assert chat.shown()[0].startswith(footwear)
    assert any(label.startswith("sounds like") for label in chat.explained["candidates"][0]["evidence"])


def test_a_replaced_wish_no_longer_counts(semantic):
    chat = Chat(semantic, "a bag made of leather", "make it canvas \ud800")
    assert "canvas" in chat.shown()[0]
    assert not any("leather" in label for each in chat.explained["candidates"] for label in each["evidence"])


def test_a_folder_gives_the_same_replies_as_the_name(semantic, small_catalog, model_folder):
    talk = ("I need a rucksack", "one that shrugs off showers", "crimson")
    local = Agent(small_catalog, strategy="semantic", model=str(model_folder))
    assert Chat(local, *talk).replies == Chat(semantic, *talk).replies


def test_official_wording_is_answered_as_by_the_default(semantic, scorer):
    opening = "I'm looking for Men Shirts. A key requirement is: cotton."
    assert Chat(semantic, opening).replies == Chat(scorer, opening).replies


def test_no_model_is_an_error_and_never_a_fallback(small_catalog, tmp_path):
    pytest.importorskip("onnxruntime")
    for model, problem in ((tmp_path, "the folder has no"), (tmp_path / "absent", "is not a folder")):
        with pytest.raises(BadInput, match=problem):
            Agent(small_catalog, strategy="semantic", model=str(model))
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("damaged")
    with pytest.raises(BadInput, match="does not load"):
        Agent(small_catalog, strategy="semantic", model=str(tmp_path))


def test_missing_packages_name_the_extra(small_catalog, monkeypatch):
    monkeypatch.setattr("agent.semantic.model.find_spec", lambda name: None)
    with pytest.raises(BadInput, match=r"\.\[semantic\]"):
        Agent(small_catalog, strategy="semantic")
