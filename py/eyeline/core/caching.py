"""Keeps what was worked out from the parts of a position that an action left alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_KEPT = 8


def by_identity(function: F) -> F:
    """Like `lru_cache`, but for the very same arguments, so that a large table need not be hashed."""
    kept: dict[tuple[int, ...], tuple[tuple[Any, ...], Any]] = {}

    @wraps(function)
    def cached(*arguments: Any) -> Any:
        key = tuple(map(id, arguments))
        # The arguments are kept too, so that their ids are not given to anything else.
        kept[key] = entry = kept.pop(key, None) or (arguments, function(*arguments))
        if len(kept) > _KEPT:
            del kept[next(iter(kept))]
        return entry[1]

    return cast(F, cached)
