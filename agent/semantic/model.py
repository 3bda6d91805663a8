"""A sentence model in ONNX form, from Hugging Face or from a folder."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from protocol.errors import BadInput

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_PROVIDER = "CPUExecutionProvider"

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_TOKENIZER = ("tokenizer.json",)
_PACKAGES = ("onnxruntime", "tokenizers", "huggingface_hub")
_BATCH = 32
_SURROGATES = dict.fromkeys(range(0xD800, 0xE000), " ")


class Encoder:
    """Turns texts into unit vectors, by the mean over their tokens. Raises `BadInput` if the model cannot be had."""

    def __init__(self, model: str = DEFAULT_MODEL, *, provider: str = DEFAULT_PROVIDER, max_tokens: int = 48) -> None:
        if missing := [name for name in _PACKAGES if not find_spec(name)]:
            raise BadInput(f"A sentence model needs {', '.join(missing)}. In the project: pip install '.[semantic]'")
        import onnxruntime
        from tokenizers import Tokenizer

        if provider not in (providers := onnxruntime.get_available_providers()):
            raise BadInput(f"ONNX Runtime has no provider {provider!r} here. Choose from: {', '.join(providers)}.")
        weights, tokenizer = _locate(str(model), _WEIGHTS), _locate(str(model), _TOKENIZER)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Messages are a few tokens long, and each worker has one core.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=[provider])
            self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        except Exception as error:
            raise BadInput(f"{weights.parent}: the model does not load ({error}). Fetch it again.") from None
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._max_tokens = max_tokens
        with weights.open("rb") as file:
            self.digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
            """Names this model in the cache."""

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row for each of at least one text. A quantized model's result varies slightly with the other texts."""
        tokens = [self._tokens(text) for text in texts]
        order = sorted(range(len(texts)), key=lambda at: len(tokens[at]))
        batches = [
            self._run([tokens[at] for at in order[first : first + _BATCH]]) for first in range(0, len(order), _BATCH)
        ]
        return np.concatenate(batches)[np.argsort(order)]

    def _tokens(self, text: str) -> list[int]:
        encoding = self._tokenizer.encode(text[: 16 * self._max_tokens].translate(_SURROGATES))
        ids: list[int] = list(encoding.ids)[: sum(encoding.attention_mask)]
        return ids if len(ids) <= self._max_tokens else ids[: self._max_tokens - 1] + ids[-1:]

    def _run(self, batch: list[list[int]]) -> NDArray[np.float32]:
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        sums = (states * mask[:, :, None].astype(np.float32)).sum(axis=1)
        vectors: NDArray[np.float32] = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
        return vectors


def _locate(model: str, names: Sequence[str]) -> Path:
    """The first of these files that the model has. The network is used only if none is on the disk."""
    if Path(model).is_dir():
        if found := [path for name in names if (path := Path(model, name)).is_file()]:
            return found[0]
        raise BadInput(f"{model}: the folder has no {' or '.join(names)}. Pass a sentence model in ONNX form.")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    for name in names:
        with suppress(OSError, ValueError):
            return Path(hf_hub_download(model, name, local_files_only=True))
    problem = f"it has no {' or '.join(names)}"
    try:
        for name in names:
            with suppress(RemoteEntryNotFoundError):
                return Path(hf_hub_download(model, name))
    except Exception as error:
        problem = str(error).strip().partition("\n")[0]
    raise BadInput(
        f"The sentence model {model!r} is not a folder, and Hugging Face did not give it: {problem}\n"
        "Check the name and the network, or pass a folder with model.onnx and tokenizer.json as the option `model`."
    )
