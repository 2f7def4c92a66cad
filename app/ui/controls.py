"""Native controls, each calling a Python function with a checked value."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import htpy as h
from htpy import Node

from centroid_lab.app.state.saved import read_integer, read_number
from centroid_lab.app.ui import icons
from centroid_lab.app.ui.rendering import action

Option = TypeVar("Option")
Number = TypeVar("Number", int, float)


def button(
    label: str,
    on: Callable[[], object],
    *,
    icon: str = "",
    kind: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
    keys: str = "",
    key: str = "",
    content: Node = None,
) -> Node:
    """`kind` is any of "primary", "quiet", "small", "square" (icon only) and "bare" (no frame).

    `keys` are shortcuts, such as "ArrowRight". Give a `key` when the label changes.
    `content` is shown in place of the label, which then only names the button.
    """

    def press(_: object) -> None:
        if enabled:
            on()

    wordless = content is not None or "square" in kind or "bare" in kind
    return h.button(
        class_=f"button {kind}",
        type="button",
        data_action=action(key or label, press),
        aria_label=wordless and label,
        title=wordless and label,
        aria_disabled=not enabled and "true",  # unlike `disabled`, it keeps the keyboard's focus
        aria_pressed=None if pressed is None else str(pressed).lower(),
        aria_keyshortcuts=keys or None,
    )[icon and icons.icon(icon), content if wordless else h.span[label]]


def shuffle_button(label: str, on: Callable[[], object]) -> Node:
    """For a new random draw."""
    return button(label, on, icon="shuffle", kind="small")


def choice(
    label: str,
    options: Mapping[Option, Node],
    value: Option | None,
    on: Callable[[Option], object],
    *,
    kind: str = "segments",
) -> Node:
    """Buttons of which one is pressed. `kind` is "segments", "tabs", "chips" or "tiles"."""
    name = action(label, _by_position(options, on))
    return h.div(class_=kind, role="group", aria_label=label)[
        [
            h.button(
                type="button",
                data_action=name,
                data_key=f"{name} {position}",
                value=position,
                aria_pressed=str(option == value).lower(),
            )[shown]
            for position, (option, shown) in enumerate(options.items())
        ]
    ]


def select(
    label: str,
    options: Mapping[Option, str],
    value: Option,
    on: Callable[[Option], object],
    *,
    show_label: bool = True,
) -> Node:
    menu = h.select(data_action=action(label, _by_position(options, on)), aria_label=label)[
        [
            h.option(value=position, selected=option == value)[shown]
            for position, (option, shown) in enumerate(options.items())
        ]
    ]
    return h.label(".field")[h.span[label], menu] if show_label else menu


def slider(
    label: str,
    value: Number,
    on: Callable[[Number], object],
    low: Number,
    high: Number,
    *,
    step: float = 1,
    shown: str | None = None,
    live: bool = True,
    show_label: bool = True,
) -> Node:
    """A `live` slider reports while it moves, as fast as Python answers; others on release."""
    track = h.input(
        type="range",
        min=str(low),
        max=str(high),
        step=str(step),
        value=str(value),
        aria_label=label,
        aria_valuetext=shown,
        data_live=live,
        data_action=action(label, _as_number(label, on, low, high)),
    )
    if not show_label:
        return track
    return h.label(".field.slider")[h.span[label], track, h.b[shown or f"{value:,}"]]


def number_box(
    label: str, value: Number, on: Callable[[Number], object], low: Number, high: Number
) -> Node:
    return h.label(".field")[
        h.span[label],
        h.input(
            type="number",
            min=str(low),
            max=str(high),
            step="1" if isinstance(low, int) else "any",
            value=str(value),
            data_action=action(label, _as_number(label, on, low, high)),
        ),
    ]


def switch(label: str, value: bool, on: Callable[[bool], object], *, mark: Node = None) -> Node:
    """A checkbox. `mark` is its entry in a legend."""
    name = action(label, lambda ticked: on(bool(ticked)))
    return h.label(".switch")[
        h.input(type="checkbox", checked=value, data_action=name), mark, h.span[label]
    ]


def text_box(
    label: str,
    value: str,
    on: Callable[[str], object],
    *,
    limit: int,
    rows: int = 1,
    placeholder: str = "",
) -> Node:
    """Reports on Enter (one row) or on leaving the box. Longer text is refused, and stays there."""

    def receive(text: Any) -> None:
        if not isinstance(text, str) or len(text) > limit:
            raise ValueError(f"“{label}” takes at most {limit:,} characters.")
        on(text)

    shared: dict[str, Any] = {
        "data_action": action(label, receive),
        "data_limit": limit,
        "placeholder": placeholder,
    }
    if rows == 1:
        box: Node = h.input(type="text", value=value, autocomplete="off", **shared)
    else:  # HTML drops the first newline of a textarea
        box = h.textarea(rows=rows, spellcheck="false", **shared)["\n", value]
    return h.label(".field.stacked")[h.span[label], box]


def _by_position(
    options: Mapping[Option, object], on: Callable[[Option], object]
) -> Callable[[Any], None]:
    listed = list(options)

    def receive(position: Any) -> None:
        if 0 <= int(position) < len(listed):
            on(listed[int(position)])

    return receive


def _as_number(
    label: str, on: Callable[[Number], object], low: Number, high: Number
) -> Callable[[Any], None]:
    read: Callable[..., Any] = read_integer if isinstance(low, int) else read_number

    def receive(text: Any) -> None:
        try:
            number = read(str(text), low, high)
        except ValueError as error:
            raise ValueError(f"{label}: {error}.") from None
        on(number)

    return receive
