"""Renders a template as one self-contained file that can load nothing and run only its own script."""

import base64
import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from harness.report.formats import FILTERS
from harness.report.text import safe
from protocol.cache import cache_folder

PAGE_MARK = b'<meta name="generator" content="footfall">'
"""Near the top of every page, so that footfall knows a page as its own."""

_HERE = Path(__file__).parent


def render(template: str, *, scripts: Sequence[str] = (), **context: object) -> str:
    """The page, with the style sheets and the named files of `static/` inlined."""
    style, script = _static("frame.css", "figures.css", "talk.css"), _static(*scripts)
    policy = f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; img-src data:; "
    return (
        _templates(_compiled_folder())
        .get_template(template)
        .render(
            mark=Markup(PAGE_MARK.decode()),
            policy=Markup(policy + "base-uri 'none'; form-action 'none'"),
            style=style,
            script=script,
            **context,
        )
    )


@cache
def _templates(compiled: Path | None) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        finalize=lambda value: safe(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=FileSystemBytecodeCache(str(compiled)) if compiled else None,
    )
    templates.filters.update(FILTERS)
    return templates


def _compiled_folder() -> Path | None:
    """Compiling the templates takes longer than filling them. The code depends on the options in this file too."""
    folder = cache_folder() / "templates" / f"{crc32(Path(__file__).read_bytes()):08x}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def _static(*names: str) -> Markup:
    return Markup("".join((_HERE / "static" / name).read_text(encoding="utf-8") for name in names))


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
