"""What a shopper can say to the profile memory."""

import re
from typing import Literal, NamedTuple

Command = Literal["list", "erase", "forget", "remember"]

_KEPT = r"(?:saved |stored |remembered )?(?:profile|preferences|data|memory)"
_ASKING = r"(?:^|[.!?,;:]|\b(?:please|and|also|you)\b)\s{0,9}"
_PATTERNS: dict[Command, str] = {
    "list": rf"\bwhat (?:do|did|have) you (?:remember(?:ed)?|saved?|stored?|know(?= about me))(?: about me)?"
    rf"|\b(?:show|list|tell)(?: me)? (?:my {_KEPT}|what you remember)(?: about me)?",
    "erase": rf"(?<!n't )(?<!not )(?<!never )\b(?:forget|delete|erase|clear|wipe) (?:me\b(?! not)|(?:all )?my {_KEPT}"
    r"|(?:everything|all|what)(?: that)? (?:you(?:'ve| have)? (?:know|remember|saved|stored)(?: about me)?|about me))"
    # "Forget my preferences, I want red" is about this conversation.
    r"(?=(?:,? please)?\s{0,9}(?:[.!?]|$))",
    "forget": r"(?<!n't )(?<!not )(?<!never )\bforget (?:that (?=(?:i|my)\b)|(?=i\b))"
    r"|\b(?:stop remembering|(?<!i )(?:don't|do not) remember)(?: that| this)?",
    "remember": rf"{_ASKING}(?<!do you )(?:(?:always )?remember(?! when)|keep in mind|(?:don't|do not|never) forget)"
    r"(?: that| this| it)?(?: for (?:next time|later|the future))?|\bfrom now on\b",
}
_COMMANDS = {command: re.compile(pattern, re.IGNORECASE) for command, pattern in _PATTERNS.items()}


class Request(NamedTuple):
    """A message, cut round its command."""

    command: Command | None
    before: str
    after: str = ""


def take_command(message: str) -> Request:
    """A message with no command is all `before`."""
    plain = message.replace("’", "'")
    for command, pattern in _COMMANDS.items():
        if match := pattern.search(plain):
            return Request(command, plain[: match.start()], plain[match.end() :])
    return Request(None, message)
