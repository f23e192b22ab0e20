"""A cache that is as large as the picture needs. One sized for the largest map would fill with a small one's past."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_ROUNDS = 4
"""The truth and two sides' views may take turns."""


class Recent(Generic[T]):
    """Keeps a function's results for as long as one of the last few calls of `each` has wanted them."""

    def __init__(self, make: Callable[..., T]) -> None:
        self._make = make
        self._rounds: deque[dict[tuple[Any, ...], T]] = deque(maxlen=_ROUNDS)

    def each(self, calls: Iterable[tuple[Any, ...]]) -> list[T]:
        """The result for each tuple of arguments."""
        now, results = {}, []
        for arguments in calls:
            for earlier in self._rounds:
                if (result := earlier.get(arguments)) is not None:
                    break
            else:
                result = self._make(*arguments)
            now[arguments] = result
            results.append(result)
        self._rounds.appendleft(now)
        return results
