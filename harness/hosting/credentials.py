"""Keeps credentials away from agents that were not given them, and out of everything stored."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from urllib.parse import quote, quote_plus, unquote

REDACTED = "[redacted]"
SHORTEST_SECRET = 4
"""Hiding a shorter value, such as the `1` of `DEBUG=1`, would garble the traces and protect nothing."""

_SECRET_NAME = re.compile(
    r"(KEY|TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?)\d*(_|$)"
    r"|(^|_)(PASS|PAT|AUTH|AUTHORIZATION|BEARER|COOKIE|DSN|JWT|WEBHOOK|API_KEYS|CONNECTION_STRING)(_|$)|_PWD$"
)
_SECRET_VALUE = re.compile(
    r"(sk-|sk_live_|gh[pousr]_|github_pat_|glpat-|hf_|xox[abp]-|AKIA|AIza)[\w-]{16,}$|-----BEGIN"
)
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:([^/\s]+)@")
_SWITCHES = ("", "0", "1", "true", "false", "yes", "no", "on", "off")


def looks_secret(name: str, value: str) -> bool:
    """Whether a variable, option or header looks like a credential, by its name or by its value."""
    if value.lower() in _SWITCHES:
        return False
    name = name.upper().replace("-", "_")
    return bool(_SECRET_NAME.search(name) or _SECRET_VALUE.match(value) or _URL_PASSWORD.search(value))


class Redactor:
    """Replaces the given values, also where JSON, `repr`, a URL or Base64 has encoded them."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        forms: set[str] = set()
        for secret in secrets:
            for part in filter(_is_long_enough, (secret, secret.strip(), *_URL_PASSWORD.findall(secret))):
                raw = part.encode(errors="surrogateescape")
                quoted = (
                    json.dumps(part),
                    json.dumps(part, ensure_ascii=False),
                    repr(part),
                    ascii(part),
                    repr(raw)[1:],
                )
                in_url = (quote(raw), quote(raw, safe=""), quote_plus(raw), unquote(part))
                forms |= {part, *(text[1:-1] for text in quoted), *in_url, b64encode(raw).decode().rstrip("=")}
        self._forms = sorted(filter(_is_long_enough, forms), key=len, reverse=True)
        self.longest = len(self._forms[0]) if self._forms else 0

    def __call__(self, text: str) -> str:
        for form in self._forms:
            text = text.replace(form, REDACTED)
        return text


def _is_long_enough(text: str) -> bool:
    return len(text) >= SHORTEST_SECRET
