"""Where footfall keeps what it can rebuild."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """`$FOOTFALL_CACHE`, or the user's cache folder for footfall."""
    return Path(os.environ.get("FOOTFALL_CACHE") or platformdirs.user_cache_path("footfall")).absolute()
