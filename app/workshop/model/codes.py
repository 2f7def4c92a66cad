"""Room codes, secret keys, and the limit on guessing codes."""

import re
import secrets
from collections import OrderedDict

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words; nothing to mistake for a digit
CODE_LENGTH = 6
MAX_WRONG_CODES = 20  # different ones, from one address, within the window
WINDOW_SECONDS = 60
_MAX_ADDRESSES = 10_000


def new_code(process: int | None = None) -> str:
    """A proxy routes by the first letter, which is B for process 1, C for process 2, and so on."""
    code = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))
    return code if process is None else LETTERS[process - 1] + code[1:]


def read_code(typed: str) -> str:
    """People type codes in lower case, with spaces or a dash."""
    return re.sub(r"[^A-Z0-9]", "", typed[:40].upper())[: 2 * CODE_LENGTH]


def new_key() -> str:
    return secrets.token_urlsafe(24)


def new_ticket() -> str:
    """Too long to guess, and short enough to keep a QR code coarse."""
    return secrets.token_urlsafe(9)


def is_key(offered: object, key: str) -> bool:
    return isinstance(offered, str) and offered.isascii() and secrets.compare_digest(offered, key)


class WrongCodes:
    """Counts different codes, so a class behind one router can all return to a closed room."""

    def __init__(self) -> None:
        self._tried: OrderedDict[str, dict[str, float]] = OrderedDict()

    def count(self, address: str, now: float) -> int:
        return len(self._recent(address, now))

    def add(self, address: str, code: str, now: float) -> None:
        self._tried[address] = self._recent(address, now) | {code: now}
        self._tried.move_to_end(address)
        if len(self._tried) > _MAX_ADDRESSES:
            self._tried.popitem(last=False)

    def _recent(self, address: str, now: float) -> dict[str, float]:
        tried = self._tried.get(address, {})
        return {code: when for code, when in tried.items() if now - when < WINDOW_SECONDS}
