"""The arguments of `set`: a field, and its new value."""

from functools import partial
from typing import get_args

from encounters.language.arguments import pick
from encounters.language.line_reader import Argument, LineReader, read_as
from encounters.library import values
from encounters.model import limits
from encounters.model.terms import OTHER_SIDE, Side
from encounters.rules.objections import unless_earning, unless_foe, unless_in_reach
from encounters.rules.overrides import Setting, rename, set_alias, set_ally, set_hidden, set_notes, set_side, set_xp

_YES_NO = "yes", "no"
_SHARED = {
    "name": Setting(values.combatant_name, rename, text=True),
    "notes": Setting(values.prose, set_notes, text=True),
    "alias": Setting(partial(values.prose, longest=limits.NAME_LENGTH), set_alias, text=True),
    "side": Setting(values.side, set_side, unless_in_reach, get_args(Side), default=lambda c: OTHER_SIDE[c.side]),
    "ally": Setting(values.yes_no, set_ally, unless_in_reach, _YES_NO),
    "hidden": Setting(values.yes_no, set_hidden, unless_foe, _YES_NO),
    "xp": Setting(values.change_or(values.amount), set_xp, unless_earning),
}


def _settings(reader: LineReader) -> dict[str, Setting]:
    own = reader.scene.game.settings
    return {**own, **{field: setting for field, setting in _SHARED.items() if field not in own}}


def _field(reader: LineReader) -> Setting:
    settings = _settings(reader)
    field = pick("field", settings, reader.word())
    return reader.spell(settings[field], field)


def _value(reader: LineReader) -> object:
    who, setting = reader.values
    field = reader.spelled[-1]
    if setting.text:
        reader.take_equals_as_text()
    typed, text = reader.ahead, reader.rest()
    if not typed and setting.default:
        typed = text = setting.default(reader.battle.combatants[who.ids[0]])
    return reader.spell(read_as(field, setting.read, text), typed)


FIELD = Argument("FIELD", _field, _settings)
VALUE = Argument("VALUE", _value, lambda reader: reader.values[1].choices, optional=True, greedy=True)
