"""The commands that only the party has, between battles."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from encounters.campaign.sheets import SheetStep, Typed
from encounters.commands.arguments import assignments, several
from encounters.commands.line_reader import Argument, LineReader, Scene, read_as
from encounters.commands.names import spell
from encounters.commands.parser import parse
from encounters.commands.verb import PlayVerb, Verb, by_name
from encounters.dice.notation import plain_signs
from encounters.files import values
from encounters.files.bestiary import Bestiary
from encounters.files.editing.forms import Field, hero_form
from encounters.files.game_fields import AnyFields
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events import Renamed
from encounters.model.text import tidy
from encounters.rules.overrides import Change
from encounters.rules.play import Play, Who
from encounters.session.session import Session, verbs_of


class SheetVerb(Verb, frozen=True, kw_only=True):
    """A command that may change campaign.yaml. `change` is given a sheet step, the session and its values."""

    change: Callable[..., None]


def _fields(game: AnyFields) -> dict[str, Field]:
    own = {field.name: field for field in hero_form(game).fields}
    return own | {"xp": Field("xp"), "use": Field("use")}


def _assignments(reader: LineReader) -> Typed:
    fields, typed = _fields(reader.scene.game), []
    for field, value in assignments(reader, fields).items():
        spelt = f'{field}="{tidy(value)}"' if " " in value else f"{field}={value}"
        typed.append((fields[field], reader.spell(tidy(value), spelt)))
    return typed


def _recruit(reader: LineReader) -> tuple[str, Typed]:
    words = []
    # The name runs up to the first word with an = outside quotes.
    while reader.peek() and "=" not in reader.peek().partition('"')[0]:
        words.append(reader.word())
    name = read_as("a name", values.combatant_name, " ".join(words))
    reader.spell(name, f'"{name}"' if " " in name or "=" in name else name)
    # A GM may type side=hero out of habit from battles. Every recruit is one.
    reader.text = re.sub(r"(?i) side=hero(?:es)?\b", "", reader.text)
    return name, _assignments(reader)


def read_recruit(text: str, bestiary: Bestiary) -> tuple[str, Typed]:
    """What follows `add`, where there is no party yet."""
    return _recruit(LineReader(text, Scene(bestiary.game.opening_type(name="").begin(), bestiary)))


def _changes(reader: LineReader) -> Typed | str:
    """FIELD=VALUE is for the sheet. FIELD VALUE is as in a battle, and is passed on as it was typed."""
    if "=" in reader.peek():
        return _assignments(reader)
    reader.take_equals_as_text()
    typed = reader.ahead
    reader.rest()
    return reader.spell(typed, typed)


def _offers(reader: LineReader) -> Iterable[str]:
    return [f"{field}=" for field in _fields(reader.scene.game)]


def _add(step: SheetStep, _: Session, recruit: tuple[str, Typed]) -> None:
    step.recruit(*recruit)


def _set(step: SheetStep, session: Session, who: Who, changes: Typed | str) -> None:
    heroes = [step.battle.combatants[i] for i in who.ids]
    if isinstance(changes, str):
        _set_as_in_battle(step, session, heroes, changes)
        return
    on_sheet, as_in_battle = [], []
    for field, text in changes:
        if setting := _battle_setting(step.game, field.name, text):
            as_in_battle.append(f"{setting} {text}")
        else:
            on_sheet.append((field, text))
    for hero in heroes:
        if on_sheet:
            step.edit(hero, typed=on_sheet)
        for change in as_in_battle:
            _set_as_in_battle(step, session, [step.battle.combatants[hero.id]], change)


def _battle_setting(game: AnyFields, field: str, text: str) -> str | None:
    """The field of a battle's `set` that takes this value, if it is XP or a change, as in endurance=+2."""
    if field == "xp":
        return field
    name = next((name for name in (f"max_{field}", field) if name in game.settings), None)
    if not (name and re.fullmatch("[-+][0-9]+", plain_signs(text))):
        return None
    return name if isinstance(read_as(field, game.settings[name].read, text), Change) else None


def _set_as_in_battle(step: SheetStep, session: Session, heroes: list[Combatant], changes: str) -> None:
    text = f"set {','.join(map(spell, heroes))} {changes}"
    command = parse(text, Scene(step.battle, session.bestiary), verbs_of(session.game.name))
    assert isinstance(command.verb, PlayVerb)
    play = Play(step.battle, session.cup(), session.game.rules)
    command.verb.rule(play, *command.values)
    before = step.battle
    for event in play.events:
        if isinstance(event, Renamed):
            # The change of sheet records the new name, so this event is left out.
            step.battle = step.battle.having(replace(step.battle.combatants[event.who], name=event.name))
        else:
            step.record(event)
    field, _, typed = changes.partition(" ")
    for hero in heroes:
        step.write_down(before.combatants[hero.id], values.keyword(field), typed)


def _bench(benched: bool, step: SheetStep, _: Session, who: Who) -> None:
    heroes = [step.battle.combatants[i] for i in who.ids]
    moving = [hero for hero in heroes if bool(hero.entrant.block.absence) != benched]
    if not moving:
        raise Refused(f"{heroes[0].name} is {'benched already' if benched else 'not benched'}")
    for hero in moving:
        step.mark(hero.entrant, "benched", benched, "benched" if benched else "unbenched")


def _retire(step: SheetStep, _: Session, who: Who) -> None:
    for i in who.ids:
        step.mark(step.battle.combatants[i].entrant, "retired", True, "retired")


def _verb(name: str, summary: str, change: Callable[..., None], *arguments: Argument[Any]) -> SheetVerb:
    return SheetVerb(name=name, group="Bookkeeping", key="", summary=summary, arguments=arguments, change=change)


_WHO = several(lambda c: c.status != "dead")
_RECRUIT = Argument(
    "NAME FIELD=VALUE...", _recruit, lambda reader: _offers(reader) if reader.peek() else (), greedy=True
)
_CHANGES = Argument("FIELD=VALUE...", _changes, _offers, greedy=True)
_VERBS = (
    _verb("add", "Recruit a hero, or bring back one who retired", _add, _RECRUIT),
    _verb("set", "Level up or rename", _set, _WHO, _CHANGES),
    _verb("bench", "Absent tonight: in no battle, and earning nothing", partial(_bench, True), _WHO),
    _verb("unbench", "Back from the bench", partial(_bench, False), _WHO),
    _verb("retire", "Gone from the party, with their history kept", _retire, _WHO),
)


@cache
def party_verbs(game: str) -> dict[str, Verb]:
    """A game's commands, with the party's own in place of any of the same name."""
    return by_name((*_VERBS, *verbs_of(game).values()))
