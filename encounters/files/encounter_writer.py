"""A battle's roster as an encounter file."""

from itertools import groupby
from textwrap import wrap
from typing import Any

import yaml
from msgspec.structs import asdict

from encounters.dice.goods import Goods, Kind, goods_text
from encounters.dice.notation import parse_dice
from encounters.files.ability_lists import ability_fields, allowance_text
from encounters.files.game_fields import AnyFields
from encounters.model import limits
from encounters.model.battle import Battle, Opening
from encounters.model.combatant import Combatant
from encounters.model.holdings import Holdings
from encounters.model.text import split_number


def combatant_fields(c: Combatant, game: AnyFields) -> dict[str, Any]:
    """A combatant as it would arrive."""
    block = game.written_block(c)
    shared = {
        **dict(block.rolled),
        "ally": c.ally,
        "hidden": c.hidden,
        "alias": c.alias,
        "notes": c.notes,
        "counters": {counter.name: allowance_text(counter.allowance) for counter in block.counters},
        "abilities": [ability_fields(ability) for ability in block.abilities],
        "items": _goods(block.belongings, game),
    }
    return game.written(c) | {field: value for field, value in shared.items() if value}


def _goods(holdings: Holdings, game: AnyFields) -> list[str]:
    purses: dict[Kind, int] = {"money": holdings.money, "supplies": holdings.supplies}
    listed = [Goods(kind, parse_dice(str(amount))) for kind, amount in purses.items() if amount]
    listed += [Goods("item", parse_dice(str(count)), item) for item, count in holdings.items.items()]
    return [goods_text(goods, game.opening_type.coinage) for goods in listed]


def _entries(combatants: list[Combatant], game: AnyFields) -> list[dict[str, Any]]:
    entries = []
    for (stem, fields), run in groupby(combatants, lambda c: (split_number(c.name)[0], combatant_fields(c, game))):
        names = [c.name for c in run]
        if len(names) > 1 and names == [f"{stem} {n + 1}" for n in range(len(names))]:
            entries.append({"name": stem, "count": len(names), **fields})
        else:
            entries += [{"name": name, **fields} for name in names]
    return entries


def _notes(battle: Battle) -> str | list[str]:
    """Notes that together are too long for one value are written as a list."""
    notes = " ".join((battle.opening.notes, *battle.notes)).strip()
    return notes if len(notes) <= limits.TEXT_LENGTH else wrap(notes, limits.TEXT_LENGTH, break_on_hyphens=False)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def encounter_text(battle: Battle, name: str, game: AnyFields, campaign: Opening | None) -> str:
    """The roster in YAML. The summoned are left out, and so are the heroes in a campaign, which brings its own."""
    opening = battle.opening
    alone = campaign is None
    roster = [c for c in battle.roster if c.entrant.summoner is None]
    fields = {
        "name": name,
        "game": opening.game,
        "notes": _notes(battle),
        "on_defeat": opening.on_defeat,
        **game.written_opening(opening, campaign),
        "party": alone and {key: value for key, value in asdict(opening.party).items() if value},
        "usables": [ability_fields(u) for u in opening.usables if not campaign or u not in campaign.usables],
        "heroes": _entries([c for c in roster if c.side == "hero" and (alone or c.ally)], game),
        "foes": _entries([c for c in roster if c.side == "foe"], game),
        "waves": {wave.name: _entries([foe.arrive(0) for foe in wave.entrants], game) for wave in opening.waves},
    }
    given = {field: value for field, value in fields.items() if value or field in game.encounter}
    return yaml.dump(given, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
