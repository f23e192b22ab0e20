"""Builds SVG and HTML. Everything that is not already `Markup` is escaped, so users' text stays text."""

from collections.abc import Iterable

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


class Markup(str):
    __slots__ = ()

    def __html__(self) -> str:
        """Tells Jinja that this is escaped already."""
        return self


def join(parts: Iterable[str]) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else part.translate(_ESCAPES) for part in parts))


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """An element. `class_` and `data_hex` become `class` and `data-hex`, and None leaves an attribute out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{join(children)}</{name}>")


def number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def _attribute(value: str | float) -> str:
    return value.translate(_ESCAPES) if isinstance(value, str) else number(value)
