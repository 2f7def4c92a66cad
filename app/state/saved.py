"""States that can be written as text fields and read back, for links and lesson files."""

import math
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar, cast

import param

from centroid_lab.app.state.jobs import Runner

Value = TypeVar("Value")
MAX_TEXT = 2_000
MAX_SEED = 2**31 - 1


def next_seed(seed: int) -> int:
    return (seed + 1) % MAX_SEED


class Fields:
    """Text from a link or a file. A bad field gives its default and a notice; the rest are kept."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self.notices: list[str] = []

    def __contains__(self, name: str) -> bool:
        return name in self.texts

    def read(self, name: str, default: Value, parse: Callable[[str], Value]) -> Value:
        """`parse` raises ValueError to refuse the field, saying why."""
        if name not in self.texts:
            return default
        try:
            return parse(self.texts[name])
        except ValueError as error:
            reason = str(error).rstrip(".")
            self.notices.append(f"The setting “{name}” was not used: {reason[:200]}.")
            return default

    def integer(self, name: str, default: int, low: int, high: int) -> int:
        return self.read(name, default, lambda text: read_integer(text, low, high))


class SavedState(param.Parameterized):
    """What a learner has done. The parameters named in `linked` travel in the address."""

    linked: ClassVar[tuple[str, ...]] = ()

    def __init__(self, runner: Runner | None = None, **values: Any) -> None:
        param.Parameterized.__init__(self, **values)
        self.runner = runner or Runner()

    def save(self) -> dict[str, str]:
        """The fields of a link. Called after every action, so it must be cheap."""
        return {name: as_text(getattr(self, name)) for name in self.linked}

    def attachments(self) -> dict[str, str]:
        """Fields too large or too private for a link, which only a lesson file holds."""
        return {}

    def load(self, fields: Fields) -> None:
        """Become what `save` wrote; absent fields take their defaults. Ends with `restore`."""
        with param.parameterized.discard_events(self):
            for name in self.linked:
                declared = type(self).param[name]
                setattr(self, name, fields.read(name, declared.default, _reader(declared)))
        self.restore(fields)

    def restore(self, fields: Fields) -> None:
        """Derive everything else from the linked parameters and any further fields."""

    def setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: setattr(self, name, value)


def read_integer(text: str, low: float, high: float) -> int:
    number = read_number(text, low, high)
    if number != int(number):
        raise ValueError("it must be a whole number")
    return int(number)


def read_number(text: str, low: float = -math.inf, high: float = math.inf) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError("it must be a number")
    if not low <= number <= high:
        raise ValueError(f"it must be from {low:,} to {high:,}")
    return number


def read_choice(text: str, options: Mapping[str, Value]) -> Value:
    if text not in options:
        raise ValueError(f"it must be one of {', '.join(options)}")
    return options[text]


def read_text(text: str, limit: int = MAX_TEXT) -> str:
    if len(text) > limit:
        raise ValueError(f"it is longer than {limit:,} characters")
    return text


def as_text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(as_text, value))
    return str(int(value) if isinstance(value, bool) else value)


def _reader(declared: Any) -> Callable[[str], Any]:
    """How to read a parameter's text, by its declared type, bounds and options."""
    if isinstance(declared, param.Boolean):
        return lambda text: read_choice(text, {"0": False, "1": True})
    if isinstance(declared, param.Number):
        low, high = cast(tuple[float, float], declared.bounds)  # a link's numbers are all bounded
        read = read_integer if isinstance(declared, param.Integer) else read_number
        return lambda text: read(text, low, high)
    if isinstance(declared, param.Selector):
        options = {as_text(option): option for option in declared.objects}
        if isinstance(declared, param.ListSelector):
            return lambda text: [
                read_choice(word, options) for word in dict.fromkeys(text.split(",")) if word
            ]
        return lambda text: read_choice(text, options)
    return read_text
