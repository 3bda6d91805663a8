"""The one family of errors. Each message says what went wrong, where, and what to do next."""


class FootfallError(Exception):
    """Anything that footfall reports to the user without a traceback of its own."""

    exit_code = 3


class BadInput(FootfallError, ValueError):
    """A file, option or name that the user must correct."""

    exit_code = 2


class RunFailed(FootfallError):
    """The work could not finish. What was played is kept."""

    exit_code = 3
