"""Everyone in a battle, held so that changing one costs the same however many there are."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar, overload

T = TypeVar("T")
# Up to this many, copying a whole tuple is the quicker way.
_SHORT = 128
_RANK = 48


class _Ranks(Sequence[T]):
    """A long sequence in ranks of equal length. It never changes, so its copies share the ranks that they keep."""

    __slots__ = ("_ranks",)

    def __init__(self, ranks: list[list[T]]) -> None:
        self._ranks = ranks

    def having(self, index: int, item: T) -> "_Ranks[T]":
        ranks = self._ranks.copy()
        rank = ranks[index // _RANK] = ranks[index // _RANK].copy()
        rank[index % _RANK] = item
        return _Ranks(ranks)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if type(index) is int and index >= 0:
            return self._ranks[index // _RANK][index % _RANK]
        return tuple(self)[index]

    def __len__(self) -> int:
        return (len(self._ranks) - 1) * _RANK + len(self._ranks[-1])

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self._ranks)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))


def with_one_changed(lineup: Sequence[T], index: int, item: T) -> Sequence[T]:
    if type(lineup) is _Ranks:
        return lineup.having(index, item)
    changed = [*lineup]
    changed[index] = item
    if len(changed) <= _SHORT:
        return tuple(changed)
    return _Ranks([changed[start : start + _RANK] for start in range(0, len(changed), _RANK)])


def differences(old: Sequence[T], new: Sequence[T]) -> list[tuple[T, T]]:
    """What was and what is, wherever two lineups of one length differ. Ranks that they share are passed over."""
    ranks: Iterable[tuple[Sequence[T], Sequence[T]]] = [(old, new)]
    if type(old) is _Ranks and type(new) is _Ranks:
        ranks = zip(old._ranks, new._ranks, strict=True)
    changed = [zip(was, now, strict=True) for was, now in ranks if was is not now]
    return [(was, now) for was, now in chain(*changed) if was is not now]
