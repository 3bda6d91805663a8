"""Word lists, written as plain text so that they are easy to read and extend."""


def options(text: str) -> tuple[str, ...]:
    """The phrases of a list written with `|` or line breaks between them."""
    return tuple(phrase for line in text.splitlines() for part in line.split("|") if (phrase := part.strip()))


def table(text: str) -> dict[str, tuple[str, ...]]:
    """Lines of `key, key: phrase|phrase`, as each key's phrases."""
    rows = (line.partition(":") for line in text.splitlines() if line.strip())
    return {key.strip(): options(phrases) for keys, _, phrases in rows for key in keys.split(",")}
