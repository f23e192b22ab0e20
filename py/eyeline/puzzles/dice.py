"""Random choices that every Python makes alike. The `random` module promises that only for `random()` itself."""

from collections.abc import Iterable, Sequence
from hashlib import blake2s
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, *seed: str | int) -> None:
        self._bits = "/".join(map(str, seed)).encode()

    def whole(self, least: int, most: int) -> int:
        self._bits = blake2s(self._bits).digest()
        return least + int.from_bytes(self._bits[:8], "big") % (most - least + 1)

    def length(self, least: float, most: float) -> float:
        """In tenths."""
        return self.whole(round(least * 10), round(most * 10)) / 10

    def one_in(self, count: int) -> bool:
        return self.whole(1, count) == 1

    def sign(self) -> int:
        return self.pick((-1, 1))

    def pick(self, things: Sequence[T]) -> T:
        return things[self.whole(0, len(things) - 1)]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        left = list(things)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in range(len(left))]
