"""A monster's passages as abilities, with the counters that pay for them, and its lair actions as a hazard."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import NUMBERS, Monster, Passage, plain
from encounters.games.fifth_edition.importing.prose.accounting import Prose, Reading, Words
from encounters.games.fifth_edition.importing.prose.attacks import read_attack, read_unrolled
from encounters.games.fifth_edition.importing.prose.multiattacks import read_multiattack
from encounters.games.fifth_edition.importing.prose.saves import first_save, read_save
from encounters.games.fifth_edition.importing.prose.spells import Spellcasting
from encounters.games.fifth_edition.importing.prose.traits import (
    always_holds,
    is_fortitude,
    parry_bonus,
    read_regeneration,
    reminder_moment,
)
from encounters.games.fifth_edition.model.terms import KINDS, LEGENDARY_RESISTANCE
from encounters.model import limits
from encounters.model.errors import quoted
from encounters.model.text import name_key

_BRACKETS = re.compile(r" ?\(([^()]{1,100})(?:\)|$)")
_USES = (
    (
        re.compile(
            r"\brecharges?:? (?:on (?:a )?)?([2-6])(?: ?(?:-+|to|or|,) ?6)?(?![\w-]| (?:or|to|rounds?|turns?)\b)"
        ),
        r"recharge \1",
    ),
    (re.compile(r"\brecharges? (?:after|on|with) (?:a |finishing a )?short(?: or (?:a )?long)? rest"), "1/short"),
    (re.compile(r"\brecharges? (?:after|on|with) (?:a |finishing a )?long rest"), "1/day"),
    (re.compile(r"\b([1-9]\d?) ?(?:/|per) ?(?:day|long rest)(?! each)"), r"\1/day"),
    (re.compile(r"\b([1-9]\d?) ?(?:/|per) ?(?:short(?: or long)? )?rest"), r"\1/short"),
    (re.compile(r"\b([1-9]\d?) ?(?:/|per) ?round"), r"\1/round"),
)
_COST = re.compile(r"\b(?:costs? )?(?<!-)([1-9]|one|two|three) (?:legendary )?(?:actions?|uses?|points?)\b")


class Title(NamedTuple):
    """An ability's title, taken apart. `aside` is a bracket that says more than `uses` and `cost` do."""

    name: str
    uses: str = ""
    # In legendary actions. None if it cannot be paid in them.
    cost: int | None = 1
    aside: str = ""


def read_title(written: str, most_cost: int = 0) -> Title:
    """A cost above `most_cost` cannot be paid, and so stays as words."""
    title = Title(written)
    for bracket in _BRACKETS.finditer(written):
        words = unread = plain(bracket[1])
        for pattern, uses in _USES:
            if not title.uses and (found := pattern.search(words)):
                title = title._replace(uses=found.expand(uses))
                unread = unread.replace(found[0], "", 1)
        if found := _COST.search(unread):
            cost = NUMBERS.get(found[1]) or int(found[1])
            if cost <= most_cost:
                title = title._replace(cost=cost)
                unread = unread.replace(found[0], "", 1)
            else:
                title = title._replace(cost=None)
        if found or unread != words:
            aside = bracket[0].strip() if unread.strip(" ,;") else title.aside
            title = title._replace(name=title.name.replace(bracket[0], "", 1), aside=aside)
    return title._replace(name=title.name.strip(" .,:") or written)


_LEGENDARY = "legendary"
# The rules' own number, which data files leave out.
_LEGENDARY_USES = 3
LEGENDARY_COUNT = re.compile(
    r"\b(?:(?:can|may) (?:take|use)|has) (?:up to )?(\d|one|two|three|four|five) legendary action"
    r"|legendary action(?: uses: |s \()(\d)"
)
# A line with a title of its own, such as `Fire Breath. The dragon…`.
_OPTION = re.compile(r"(?:[-•] |\d{1,2}[.:] )?((?:[A-Z][\w'’-]{0,20} ){0,3}[A-Z][\w'’-]{1,20})\. (.+)")
_OFFERS_OPTIONS = re.compile(r"\bfollowing\b|\bbelow\b")
_MAGIC_WEAPONS = re.compile(r"(?:^|\. )the [\w' -]{1,40} (?:weapon )?attacks are magical")
_HIT = re.compile(r"\bhit: ")
_ONCE_A_ROUND = re.compile(r"can't take this action again until the start of its next turn")


def _split_options(passage: Passage) -> tuple[str, list[Passage]]:
    """A passage's own text, and the options that it lists under titles, such as a dragon's two breaths."""
    own, *lines = passage.text.split("\n")
    options: list[Passage] = []
    for line in lines:
        if found := _OPTION.fullmatch(line):
            options.append(Passage(passage.kind, found[1], found[2]))
        elif options:
            options[-1] = options[-1]._replace(text=f"{options[-1].text}\n{line}")
        else:
            own += f"\n{line}"
    return (own, options) if len(options) > 1 and _OFFERS_OPTIONS.search(own) else (passage.text, [])


def _with_options(passages: list[Passage]) -> Iterator[tuple[Passage, list[Passage]]]:
    """Each passage and its options. On a page these follow it as passages, and share a word of its title."""
    waiting = passages[::-1]
    while waiting:
        passage = waiting.pop()
        text, options = _split_options(passage)
        if not options and ("one of the following" in text or " below" in text) and "\n" not in text:
            words = set(read_title(passage.title).name.split())
            while waiting and "(" not in waiting[-1].title and words & set(waiting[-1].title.split()):
                options.append(waiting.pop())
        yield passage._replace(text=text), options


def _legendary_uses(monster: Monster) -> int:
    for text in *monster.notes, *(passage.text for passage in monster.passages):
        if "legendary" in text.lower() and (found := LEGENDARY_COUNT.search(plain(text))):
            number = found[1] or found[2]
            return NUMBERS.get(number) or int(number)
    return _LEGENDARY_USES


class _Draft(NamedTuple):
    """An ability, as far as it can be read without the others. Its `price` is its `uses` and `cost`."""

    ability: Fields
    prose: Prose
    reading: Reading
    price: Fields
    text: str
    # A bracket of its title that says more than the price.
    aside: str


class _Abilities:
    def __init__(self, monster: Monster, numbers: Fields) -> None:
        self.spellcasting = Spellcasting(numbers)
        # The fields of the stat block that its traits give.
        self.traits: Fields = {}
        self._drafts: list[_Draft] = []
        self.counters: dict[str, str] = {}
        self._own_words = set(re.findall(r"[\w'-]+", plain(monster.name)))
        traits = [plain(passage.text) for passage in monster.passages if passage.kind == "trait"]
        self._magic_weapons = any(map(_MAGIC_WEAPONS.search, traits))
        self._legendary_uses = _legendary_uses(monster)

    def add(self, passage: Passage, options: list[Passage]) -> None:
        title = read_title(passage.title, self._legendary_uses if passage.kind == "legendary" else 0)
        if name_key(title.name).startswith(name_key(LEGENDARY_RESISTANCE)) and title.uses:
            self.counters[LEGENDARY_RESISTANCE] = title.uses
            self._add(passage, title, {"cost": f"1 {LEGENDARY_RESISTANCE}"})
        elif options:
            price = self._price(passage, title)
            self._share_uses(title.name, price)
            self._add(passage, title, {})
            for option in options:
                self._add(option, Title(option.title), dict(price))
        else:
            self._add(passage, title, self._price(passage, title))

    def _price(self, passage: Passage, title: Title) -> Fields:
        price: Fields = {"uses": title.uses} if title.uses else {}
        if passage.kind == "legendary" and title.cost and self._legendary_uses:
            self.counters[_LEGENDARY] = f"{self._legendary_uses}/round"
            price["cost"] = f"{title.cost} {_LEGENDARY}"
            if _ONCE_A_ROUND.search(plain(passage.text)):
                price.setdefault("uses", "1/round")
        return price

    def _share_uses(self, name: str, price: Fields) -> None:
        """Turn the uses in a price into a counter, from which several abilities or spells can be paid."""
        if "uses" in price and "cost" not in price:
            self.counters[name] = price.pop("uses")
            price["cost"] = f"1 {name}"

    def _add(self, passage: Passage, title: Title, price: Fields) -> None:
        ability: Fields = {"name": title.name, "kind": passage.kind}
        prose = Prose(passage.text)
        reading = self._read_alone(prose.words, title, passage.kind)
        text = f"{title.aside} {passage.text}".strip()
        self._drafts.append(_Draft(ability | reading.fields, prose, reading, price, text, title.aside))

    def _read_trait(self, words: Words) -> Reading | None:
        """A trait that becomes a field of the stat block."""
        if "regeneration" not in self.traits and (regeneration := read_regeneration(words)):
            self.traits["regeneration"] = regeneration.fields
            return Reading(read=[words.span()], doubted=regeneration.doubted)
        if is_fortitude(words):
            self.traits["fortitude"] = True
            return Reading(read=[words.span()])
        return None

    def _read_alone(self, words: Words, title: Title, kind: str) -> Reading:
        """What can be read of an ability without knowing the others."""
        name = title.name
        if _is_multiattack(name):
            return Reading()
        if not name.startswith("Variant"):
            if spells := self.spellcasting.read_list(words):
                return spells
            is_limited = title.uses or "only" in f"{name} {title.aside}".lower()
            if kind == "trait" and not is_limited and (trait := self._read_trait(words)):
                return trait
        if kind != "trait" and (attack := read_attack(words, self._magic_weapons, self._own_words)):
            return attack
        # What follows the hit of an attack that could not be read must not be played without it.
        save = None if _HIT.search(words.text.partition("\n")[0]) else first_save(words)
        reading = read_save(save, self._own_words) if save else None
        return reading or Reading()

    def _read_rest(self, draft: _Draft, actions: list[Fields]) -> Reading:
        """What an ability does, now that the attacks which it may call for are known."""
        ability, words = draft.ability, draft.prose.words
        if _is_multiattack(ability["name"]):
            return read_multiattack(words, actions, is_multiattack=True) or Reading(doubted=[words.span()])
        # A list of spells, or a trait such as regeneration, was read into the stat block's own fields.
        if "attack" in ability or (draft.reading.read and not draft.reading.fields):
            return draft.reading
        if ability["kind"] == "trait":
            draft.reading.fields["remind"] = reminder_moment(words)
            return draft.reading
        if ability["kind"] == "reaction" and not draft.reading.fields and (bonus := parry_bonus(words)):
            return Reading({"interrupt": f"parry {bonus}"})
        # An attack that comes before a save decides whether there is one.
        save = first_save(words)
        before_save = words.before(save.lead.start) if save else words
        others = [action for action in actions if action is not ability]
        if attacks := read_multiattack(before_save, others, is_multiattack=False):
            return attacks
        if draft.reading.fields:
            return draft.reading
        return read_unrolled(words, self._own_words) or Reading()

    def read_spells_cast(self) -> None:
        """Add the spells that single abilities cast. Each is paid for as its ability is, from one counter."""
        for draft in self._drafts:
            name, price, words = draft.ability["name"], draft.price, draft.prose.words
            spells = [] if draft.reading.read else self.spellcasting.spells_cast_by(words)
            # A spell and an ability of one name cannot each count their own uses.
            namesake = self.spellcasting.with_uses(name) if "uses" in price else None
            if not (spells or namesake):
                continue
            self._share_uses(name, price)
            if namesake:
                del namesake["uses"]
                namesake["cost"] = price["cost"]
            if spells:
                self.spellcasting.add_cast(spells, words, {"cost": price["cost"]} if price else {})

    def tell_apart(self) -> None:
        """Make the names unique. If an action and a legendary action share one, the action keeps it."""
        taken: set[str] = set()
        abilities = [draft.ability for draft in self._drafts]
        for ability in sorted(abilities, key=lambda ability: KINDS.index(ability["kind"])):
            name, kind = ability["name"], ability["kind"]
            others = chain([f"{name} ({kind})"], (f"{name} ({kind} {number})" for number in count(2)))
            while name_key(ability["name"]) in taken:
                ability["name"] = next(others)
            taken.add(name_key(ability["name"]))

    def finished(self) -> Iterator[Fields]:
        actions = [draft.ability for draft in self._drafts if draft.ability["kind"] == "action"]
        for draft in self._drafts:
            ability = draft.ability
            reading = self._read_rest(draft, actions)
            # A trait of which nothing was read is never used, and is plainly all text.
            unread = draft.prose.unread(reading) if reading.read or ability["kind"] != "trait" else []
            if draft.aside and ability["kind"] != "trait":
                unread.insert(0, draft.aside)
            kind = "" if ability["kind"] == "action" else ability["kind"]
            fields = {"name": ability["name"], "kind": kind, **reading.fields, **draft.price}
            fields |= {"text": draft.text, "unread": "\n".join(unread)}
            yield {field: value for field, value in fields.items() if value != ""}


def _is_multiattack(title: str) -> bool:
    return name_key(title).startswith(("multiattack", "extraattack"))


def _is_magic_resistance(ability: Fields) -> bool:
    return name_key(ability["name"]) == "magicresistance" and always_holds(plain(ability.get("text", "")))


def ability_fields(monster: Monster, numbers: Fields) -> Fields:
    """The fields that a monster's passages give, beside its `numbers`. Each ability keeps its whole text."""
    if len(monster.passages) > limits.ABILITIES:
        raise ValueError(f"has more than {limits.ABILITIES} abilities")
    for passage in monster.passages:
        if len(passage.text) > limits.TEXT_LENGTH or len(passage.title) > limits.TEXT_LENGTH:
            raise ValueError(f"has more than {limits.TEXT_LENGTH:,} characters under {quoted(passage.title)}")
    read = _Abilities(monster, numbers)
    for passage, options in _with_options(monster.passages):
        read.add(passage, options)
    read.tell_apart()
    read.read_spells_cast()
    abilities = list(read.finished())
    fields = {
        "magic_resistance": any(map(_is_magic_resistance, abilities)),
        **read.traits,
        "spellcasting": read.spellcasting.fields(),
        "counters": read.counters,
        "abilities": abilities,
    }
    return {field: value for field, value in fields.items() if value}


_INITIATIVE_COUNT = re.compile(r"initiative count (?:of )?(\d{1,2})")
# The lines that say how lair actions are taken, and are not one.
_ABOUT_LAIR_ACTIONS = re.compile(r"\blair actions?\b|\bthe following effects\b|\bsame effect two rounds")
_LAIR_INITIATIVE = 20


def lair_of(name: str, passages: Sequence[Passage]) -> Fields | None:
    """Lair actions as a hazard, or None if there are none. Most books list them a line each, with no names."""
    actions, notes = [], []
    for _, title, text in passages:
        if title and not _ABOUT_LAIR_ACTIONS.search(plain(title)):
            actions.append(Passage("action", title, text))
            continue
        for line in filter(None, (line.strip("-•* ") for line in text.splitlines())):
            if named := _OPTION.fullmatch(line):
                actions.append(Passage("action", named[1], named[2]))
            elif _ABOUT_LAIR_ACTIONS.search(plain(line)) and not re.search(r"\bDC \d", line):
                notes.append(line)
            else:
                actions.append(Passage("action", f"Lair Action {len(actions) + 1}", line))
    if not actions:
        return None
    count = _INITIATIVE_COUNT.search(plain(" ".join(notes)))
    lair: Fields = {"name": f"{name[: limits.NAME_LENGTH - 10]}'s Lair"}
    lair["hazard"] = int(count[1]) if count else _LAIR_INITIATIVE
    lair |= ability_fields(Monster(name, passages=actions), {})
    if notes:
        lair["notes"] = "\n".join(notes)[: limits.TEXT_LENGTH]
    return lair
