"""How a job tells its caller what is going on."""


class Listener:
    """Hears nothing. The command shows these on standard error; subclass this to do the same."""

    def note(self, text: str) -> None:
        """A line worth showing, such as which agent and data were chosen."""

    def progress(self, done: int, total: int, score: float | None) -> None:
        """Sessions played so far, and their mean score unless that is sealed. Ends with `done == total`."""
