import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.hosting.credentials import Redactor, looks_secret


@pytest.mark.parametrize(
    ("name", "value", "secret"),
    [
        ("OPENAI_API_KEY", "abcd", True),
        ("HF_TOKEN", "abcd", True),
        ("AWS_SECRET_ACCESS_KEY", "abcd", True),
        ("PGPASSWORD", "abcd", True),
        ("DATABASE_URL", "postgres://shop:hunter2@db/shop", True),
        ("MODEL", "sk-" + "a" * 30, True),
        ("DATABASE_URL", "postgres://db/shop", False),
        ("TOKENIZERS_PARALLELISM", "maybe", False),
        ("MAX_TOKENS", "2000", False),
        ("PATH", "/usr/bin", False),
        ("PWD", "/home", False),
    ],
)
def test_what_looks_like_a_credential(name, value, secret):
    assert looks_secret(name, value) == secret


@given(
    st.text(min_size=1), st.sampled_from([str, repr, ascii, json.dumps, quote, quote_plus, lambda text: text.encode()])
)
def test_a_secret_is_hidden_however_it_is_quoted(tail, quoted):
    secret = f"CANARY/+ {tail}"
    assert "CANARY" not in Redactor([secret])(f"key={quoted(secret)}.")
