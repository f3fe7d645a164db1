"""Lists of spells, and abilities that cast one, as a monster's `spellcasting`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import SCORES, proficiency_bonus
from encounters.games.fifth_edition.importing.prose.accounting import NO_SUM, Reading, Span, Words
from encounters.games.fifth_edition.model.terms import modifier_of
from encounters.games.fifth_edition.spells.spellbook import bundled_level
from encounters.model.text import name_key

_ORDINAL = r"(?:st|nd|rd|th)"
_ROW = re.compile(
    r"(?P<cantrips>\bcantrips?(?::? \(at[- ]will\):?|:))"
    r"|(?P<at_will>\b(?:at[- ]will|constant) ?:)"
    r"|(?<!\d)(?P<uses>[1-9]) ?/ ?(?P<period>day|long rest|short rest|rest)(?P<each> each| ea\.?)? ?:"
    rf"|\b(?:(?P<lowest>[1-9]){_ORDINAL} ?- ?)?(?P<level>[1-9]){_ORDINAL}(?:[- ](?:level|lvl))? ?"
    rf"\((?P<slots>\d{{1,2}})(?: [1-9]{_ORDINAL}[- ]level)?(?: slots?)?\):?"
)
# Every label has one of these. They are far quicker to look for, and most abilities have none.
_HINT_OF_ROW = re.compile(r"cantrip|will|constant|day|rest|\(\d\d?[ )]")
_ITEM = re.compile(r"(?:[^,;\n()]|\([^()\n]{0,200}\))+")
_SPELL = re.compile(r"[- •]*(?:and |or )?(?P<name>[a-z][a-z'/ -]{1,40}?)[ †‡.]*(?:\((?P<remark>.*)\))?[ .]*")
_VERSION = re.compile(
    rf"(?:cast |at )*level ([1-9])(?: version)?|(?:as |at |cast at |an? )*([1-9]){_ORDINAL}[- ]level(?: \w+)?"
)
_NOT_A_NAME = re.compile(r"\b(?:the \w+ (?:casts?|can|has|is)|it|its|these|following|which|spells|components?|only)\b")
_DC = re.compile(rf"\bdc:? ?(\d{{1,2}}){NO_SUM}")
_ATTACK = re.compile(r"([-+]\d{1,2}) to hit with spell|spell attack(?: bonus)? ([-+]\d{1,2})")
_CASTER_LEVEL = re.compile(rf"\b([1-9]|1\d|20){_ORDINAL}[- ]level spellcaster")
_SCORE = "|".join(SCORES.values())
_ABILITY = re.compile(rf"ability(?: score)? is ({_SCORE})|us(?:ing|es) ({_SCORE}) as")
_CASTS = re.compile(
    r"\b(?:casts|can (?:innately )?cast) (?:the )?(?P<names>[a-z][a-z'/, -]{1,120}?)(?: spell)?"
    r"(?: \((?P<remark>[^()]{1,60})\))?(?P<at_will> at will)?"
    r"(?=,? (?:requiring|using|without|on |twice|in response|as a)| and has|\.|$)"
)
# An ability that says this casts a spell, and does not just speak of one.
_HOW_CAST = re.compile(r"spell ?casting ability|spell save dc")
_SMALL_WORDS = frozenset("and from of the to with without".split())  # noqa: SIM905
_PERIODS = {"day": "day", "long rest": "day", "short rest": "short", "rest": "short"}


def _titled(name: str) -> str:
    return re.sub(r"[a-z']+", lambda word: word[0] if word[0] in _SMALL_WORDS else word[0].capitalize(), name)


def _spell(name: str, remark: str | None) -> Fields:
    spell: Fields = {"name": _titled(name.strip())}
    if version := _VERSION.fullmatch(remark or ""):
        spell["level"] = int(version[1] or version[2])
    return spell


class _Row(NamedTuple):
    """A label, such as `3/day each:`, and the words after it."""

    label: re.Match[str]
    words: Words

    @property
    def price(self) -> Fields:
        label = self.label
        if label["uses"]:
            return {"uses": f"{label['uses']}/{_PERIODS[label['period']]}"}
        return {"uses": "at will"} if label["at_will"] else {"level": int(label["level"] or 0)}

    def spells(self, unread: list[Span]) -> Iterator[Fields]:
        """The row ends at the first thing that is no spell's name, which is added to `unread`."""
        for item in _ITEM.finditer(self.words.text):
            if not item[0].strip(" -•."):
                continue
            found = _SPELL.fullmatch(item[0])
            if not found or found["name"].count(" ") > 4 or _NOT_A_NAME.search(found["name"]):
                unread.append(self.words.span(item))
                return
            yield self.price | _spell(found["name"], found["remark"])


def _rows(words: Words) -> list[_Row]:
    labels = list(_ROW.finditer(words.text))
    ends = [*(label.start() for label in labels[1:]), len(words.text)]
    return [_Row(label, words.cut(label.end(), end)) for label, end in zip(labels, ends, strict=False)]


class Spellcasting:
    """Gathers the spells of one monster, from each ability that lists or casts some."""

    def __init__(self, numbers: Fields) -> None:
        self._numbers = numbers
        self._fields: Fields = {}
        self._slots: dict[int, int] = {}
        self._spells: dict[str, Fields] = {}

    def _read_head(self, words: Words) -> Reading:
        """Read the DC, attack bonus, modifier and level above a list. Those of the monster's first list are kept."""
        reading, text = Reading(), words.text
        if dc := _DC.search(text):
            reading.fields["dc"] = int(dc[1])
            reading.read.append(words.span(dc))
        given = dict(reading.fields)
        if attack := _ATTACK.search(text):
            given["attack"] = int(attack[1] or attack[2])
        if ability := _ABILITY.search(text):
            given["modifier"] = modifier_of(self._numbers.get((ability[1] or ability[2])[:3], 10))
        if level := _CASTER_LEVEL.search(text):
            given["level"] = int(level[1])
        self._fields = given | self._fields
        return reading

    def _add(self, spell: Fields, head: Reading) -> bool:
        """False if the monster has that spell already, at another price."""
        spell = {"name": spell["name"], **spell}
        # A later list may have a DC of its own.
        if head.fields.get("dc") != self._fields.get("dc"):
            spell |= head.fields
        return self._spells.setdefault(name_key(spell["name"]), spell) == spell

    def _has_slot_for(self, spell: Fields) -> bool:
        """False if a book lists a spell under too low a level, and the monster has no slot of its real one."""
        if "uses" in spell or not self._slots:
            return True
        highest = max((level for level, count in self._slots.items() if count), default=0)
        return max(spell["level"], bundled_level(spell["name"]) or 0) <= highest

    def read_list(self, words: Words) -> Reading | None:
        """None if the text has no list of spells, or nothing from which to tell their DC."""
        if ":" not in words.text or not _HINT_OF_ROW.search(words.text) or not (rows := _rows(words)):
            return None
        lead = words.cut(0, rows[0].label.start())
        if not (_DC.search(lead.text) or _ABILITY.search(lead.text) or "dc" in self._fields):
            return None
        head = self._read_head(lead)
        for row in rows:
            if row.label["slots"]:
                self._slots.setdefault(int(row.label["level"]), int(row.label["slots"]))
            if row.label["lowest"]:
                self._fields["pact"] = True
        for row in rows:
            for spell in row.spells(head.doubted):
                if not (self._has_slot_for(spell) and self._add(spell, head)):
                    head.doubted.append(row.words.span())
        if (casts := _CASTS.search(lead.text)) and casts["at_will"]:
            for name in re.split(r",? and |, ", casts["names"]):
                self._add({"name": _titled(name), "uses": "at will"}, head)
        # A first row whose label is unknown, such as `1/week:`, is taken for part of the lead.
        if lead.text.count(":") > 1:
            head.doubted.append(lead.cut(lead.text.rindex(":")).span())
        return Reading(read=[*head.read, *(words.span(row.label) for row in rows)], doubted=head.doubted)

    def spells_cast_by(self, words: Words) -> list[Fields]:
        """The spells of an ability such as `The mage casts Misty Step`, less any that the monster has already."""
        found = _CASTS.search(words.text) if _HOW_CAST.search(words.text) else None
        if not found or _NOT_A_NAME.search(found["names"]):
            return []
        names = re.split(r",? or |, ", found["names"])
        if any(name.count(" ") > 4 or name.startswith(("a ", "one ", "any ")) for name in names):
            return []
        return [_spell(name, found["remark"]) for name in names if name_key(name) not in self._spells]

    def with_uses(self, name: str) -> Fields | None:
        """The spell of that name, if it can be cast only so often."""
        spell = self._spells.get(name_key(name), {})
        return spell if spell.get("uses", "at will") != "at will" else None

    def add_cast(self, spells: list[Fields], words: Words, price: Fields) -> None:
        head = self._read_head(words)
        for spell in spells:
            self._add(spell | (price or {"uses": "at will"}), head)

    def fields(self) -> Fields:
        if not self._spells:
            return {}
        fields = dict(self._fields)
        # A spell that calls for no save is often given with no DC, which follows from the rules.
        fields.setdefault("dc", 8 + proficiency_bonus(self._numbers.get("cr")) + fields.get("modifier", 0))
        if fields.get("attack") == fields["dc"] - 8:
            del fields["attack"]
        if self._slots:
            fields["slots"] = [self._slots.get(level + 1, 0) for level in range(max(self._slots))]
        return {"dc": fields["dc"], **fields, "spells": list(self._spells.values())}
