"""Names for imported foes. Encounters find foes by name, so an import never takes the name of a different one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.text import name_key

# The most of a name that leaves room for a bracket.
_STEM_LENGTH = limits.NAME_LENGTH - 20


def same_but_for_name(one: StatBlock, other: StatBlock) -> bool:
    return replace(one, name=other.name) == other


def _identity(block: StatBlock) -> StatBlock:
    """What a foe has in common with its copies under any bracket."""
    unbracketed = block.name[:_STEM_LENGTH].partition("(")[0]
    return replace(block, name=name_key(unbracketed))


class FoeNames:
    """The names that are taken: by the `existing` foes, which are listed by key, and by those given one since."""

    def __init__(self, existing: Mapping[str, StatBlock]) -> None:
        self._existing = existing
        self._taken = dict(existing)
        self._name_of = {_identity(block): block.name for block in existing.values()}
        # Each stem goes on from its last number, so that many foes of one name do not each start from 2.
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def copy_of(self, block: StatBlock) -> str | None:
        """The name under which this same foe is here already. A foe whose own name is free has no copy."""
        holder = self._taken.get(name_key(block.name))
        if holder is None:
            return None
        if same_but_for_name(holder, block):
            return holder.name
        return self._name_of.get(_identity(block))

    def give(self, block: StatBlock, label: str = "imported") -> str:
        """Take a free name for a foe: its own, `Name (label)` if an existing foe has that, or `Name (variant 2)`."""
        name, stem = block.name, block.name[:_STEM_LENGTH].rstrip()
        if name_key(name) in self._existing:
            name = f"{stem} ({label})"
        while name_key(name) in self._taken:
            name = f"{stem} (variant {next(self._numbers[name_key(stem)])})"
        self._taken[name_key(name)] = replace(block, name=name)
        self._name_of.setdefault(_identity(block), name)
        return name
