"""Encounter and campaign files."""

from random import Random
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from encounters.dice.source import Dice
from encounters.files import values
from encounters.files.ability_lists import read_usables
from encounters.files.bestiary import Bestiary
from encounters.files.combatant_lists import entrants_of, foes_as_written, read_entries, read_party
from encounters.files.document import Document, MayBeBlank, Node, Schema
from encounters.model import limits
from encounters.model.battle import Opening, Wave
from encounters.model.errors import Refused, closest, quoted
from encounters.model.terms import Side
from encounters.model.text import name_key

_HOLDINGS = ("money", "supplies")


def _forfeit(text: str) -> str:
    """What a defeat costs: money, supplies, nothing, or the GM's own words."""
    text = values.prose(text)
    if values.is_none(text):
        return ""
    if text.lower() in _HOLDINGS:
        return text.lower()
    if " " not in text and (near := closest(text, _HOLDINGS, 0.8)):
        raise ValueError(f"has {quoted(text)}; did you mean {quoted(near)}?")
    return text


def _notes(document: Document, node: Node | None) -> str:
    if node is None or node.blank:
        return ""
    lines = [node] if node.text is not None else document.entries(node, "notes")
    return " ".join(document.scalar(line, "notes", values.prose) for line in lines)


# The fields of both an encounter and a campaign.
_SHARED: Schema = {
    "name": values.label,
    "game": None,
    "heroes": None,
    "party": None,
    "usables": None,
    "on_defeat": MayBeBlank(_forfeit),
    "notes": None,
}


def _opening(document: Document, fields: dict[str, Any], bestiary: Bestiary, base: Opening, dice: Dice) -> Opening:
    game = bestiary.game
    lists: dict[Side, Node | None] = {"hero": fields.get("heroes"), "foe": fields.get("foes")}
    usables = read_usables(game, document, fields["usables"]) if "usables" in fields else []
    try:
        entries = read_entries(document, lists, bestiary.find, game, dice)
        entrants = entrants_of(document, entries, dice)
    except Refused as refusal:
        raise document.error(document.root.line, str(refusal)) from None
    # The file's own usables take the place of the campaign's of the same name.
    usables_by_name = {name_key(usable.name): usable for usable in (*base.usables, *usables)}
    shared = replace(
        base,
        name=fields.get("name", base.name),
        entrants=entrants,
        unrolled=foes_as_written(entries) or UNSET,
        usables=tuple(usables_by_name.values()),
        party=read_party(document, fields.get("party"), base.coinage, dice),
        on_defeat=fields.get("on_defeat", base.on_defeat),
        notes=_notes(document, fields.get("notes")),
    )
    opening: Opening = document.checked(document.root, "this file", lambda: game.opening(shared, fields))
    return opening


def _waves(document: Document, node: Node, bestiary: Bestiary, dice: Dice) -> tuple[Wave, ...]:
    waves, room = [], limits.COMBATANTS
    for key, listing in document.pairs(node, "waves", name_key).values():
        name = document.scalar(key, "a wave's name", values.label)
        try:
            entries = read_entries(document, {"foe": listing}, bestiary.find, bestiary.game, dice)
            entrants = entrants_of(document, entries, dice)
        except Refused as refusal:
            raise document.error(key.line, str(refusal)) from None
        if hero := next((entrant for entrant in entrants if entrant.block.side == "hero"), None):
            raise document.error(key.line, f"a wave holds only foes, and {hero.name} is on the heroes' side")
        if (room := room - len(entrants)) < 0:
            raise document.error(key.line, f"the waves hold at most {limits.COMBATANTS:,} foes in all")
        waves.append(Wave(name, entrants))
    return tuple(waves)


def read_encounter(
    document: Document,
    bestiary: Bestiary,
    campaign: Opening | None = None,
    seed: int | None = None,
    draft: bool = False,
) -> Opening:
    """An encounter as written, over the campaign's settings if there is one. A `draft` may have nobody in it yet."""
    game, name = bestiary.game, document.path.stem
    schema = {**_SHARED, "foes": None, "waves": None, **game.encounter}
    fields = document.fields(document.root, "an encounter", schema, game.foreign)
    base = replace(campaign, name=name) if campaign else game.new_opening(name)
    dice = Dice(Random(seed))
    opening = _opening(document, fields, bestiary, base, dice)
    if "waves" in fields:
        opening = replace(opening, waves=_waves(document, fields["waves"], bestiary, dice))
    if absent := next((entrant for entrant in opening.entrants if entrant.block.absence), None):
        raise document.error(document.root.line, f"{absent.name} is {absent.block.absence}, which is for campaign.yaml")
    if not (draft or opening.entrants or document.entries(fields.get("foes"), "foes")):
        empty = "the file is empty; " if document.root.blank else ""
        raise document.error(document.root.line, f'{empty}an encounter needs a list under "foes"')
    return opening


def read_title(document: Document) -> str:
    """An encounter's name, without the cost of the bestiary."""
    named = document.pairs(document.root, "an encounter").get("name")
    return document.scalar(named[1], "name", values.label) if named else document.path.stem


def read_campaign(document: Document, bestiary: Bestiary) -> tuple[str, Opening]:
    """A campaign's id, and its party, holdings and settings as they start."""
    game = bestiary.game
    fields = document.fields(
        document.root, "a campaign", {**_SHARED, "id": values.label, **game.campaign}, game.foreign
    )
    base = game.new_opening(document.path.resolve().parent.name)
    # The id seeds any dice, so that the start is the same at every reading.
    start = _opening(document, fields, bestiary, base, Dice(Random(fields.get("id", ""))))
    if not any(entrant.of_party for entrant in start.entrants):
        raise document.error(document.root.line, 'a campaign needs a list under "heroes"')
    if rolled := next((entrant for entrant in start.entrants if entrant.block.rolled), None):
        raise document.error(
            fields["heroes"].line, f"{rolled.name} has dice for a number; roll them, and write the total"
        )
    return fields.get("id", "campaign"), start
