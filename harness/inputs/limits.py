"""How large and how deep a user's file may be. Each limit is far above real use."""

MIB = 2**20

MAX_LINE = 16 * MIB
MAX_NESTING = 64
MAX_CONTENT = 8192 * MIB
"""Of a file that is read line by line, after decompression."""
MAX_DOCUMENT = 1024 * MIB
"""Of a JSON array, which is held in memory as text."""
MAX_CONFIG = 1 * MIB
MAX_COLUMNS = 16384

MAX_EXPANSION = 250
FREE_EXPANSION = 20 * MIB
"""A compressed file may unpack to this much, plus `MAX_EXPANSION` times its own size."""


def in_mib(size: int) -> str:
    """A limit as messages state it."""
    return f"{size // MIB:,} MiB"
