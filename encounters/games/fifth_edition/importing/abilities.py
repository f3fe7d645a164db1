"""A monster's passages as abilities, with the counters that pay for them."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from encounters.files.importer import Fields
from encounters.games.fifth_edition.importing.monster import Monster, Passage, plain
from encounters.games.fifth_edition.importing.prose.attacks import read_attack
from encounters.games.fifth_edition.importing.prose.effects import AMOUNT, UnreadDamage, amount_of, first_save, is_own
from encounters.games.fifth_edition.importing.prose.multiattacks import read_multiattack
from encounters.games.fifth_edition.terms import KINDS, LEGENDARY_RESISTANCE
from encounters.model import limits
from encounters.model.errors import quoted
from encounters.model.text import name_key

_BRACKETS = re.compile(r" ?\(([^()]{1,100})\)")
_USES = (
    (re.compile(r"\brecharges?:? (?:on (?:a )?)?([2-6])(?: ?(?:-+|to|or) ?6)?(?![\d-])"), r"recharge \1"),
    (re.compile(r"\brecharges? (?:after|on|with) (?:a |finishing a )?short(?: or (?:a )?long)? rest"), "1/short"),
    (re.compile(r"\brecharges? (?:after|on|with) (?:a |finishing a )?long rest"), "1/day"),
    (re.compile(r"\b([1-9]\d?) ?(?:/|per) ?(?:day|long rest)(?! each)"), r"\1/day"),
    (re.compile(r"\b([1-9]\d?) ?(?:/|per) ?(?:short(?: or long)? )?rest"), r"\1/short"),
    (re.compile(r"\b([1-9]\d?) ?(?:/|per) ?round"), r"\1/round"),
)
_COST = re.compile(r"\b(?:costs? )?([1-9]) (?:legendary )?(?:actions?|uses?)\b")


class Title(NamedTuple):
    """`aside` is a bracket that was taken from the name, and says more than `uses` and `cost` do."""

    name: str
    uses: str = ""
    cost: int = 1
    aside: str = ""


def read_title(written: str) -> Title:
    title = Title(written)
    for bracket in _BRACKETS.finditer(written):
        words = unread = plain(bracket[1])
        for pattern, uses in _USES:
            if found := pattern.search(words):
                title, unread = title._replace(uses=found.expand(uses)), unread.replace(found[0], "", 1)
                break
        if found := _COST.search(unread):
            title, unread = title._replace(cost=int(found[1])), unread.replace(found[0], "", 1)
        if unread != words:
            aside = bracket[0].strip() if unread.strip(" ,;") else title.aside
            title = title._replace(name=title.name.replace(bracket[0], "", 1), aside=aside)
    return title._replace(name=title.name.strip(" .,:") or written)


_LEGENDARY = "legendary"
# The rules' own number, which data files leave out.
_LEGENDARY_USES = 3
_LEGENDARY_COUNT = re.compile(r"can take (\d|one|two|three|four|five) legendary action|legendary action uses: (\d)")
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_OPTION = re.compile(r"(?:[-•] |\d{1,2}[.:] )?((?:[A-Z][\w'’-]{0,20} ){0,3}[A-Z][\w'’-]{1,20})\. (.+)")
_OFFERS_OPTIONS = re.compile(r"\bfollowing\b|\bbelow\b")
_MAGIC_WEAPONS = re.compile(r"(?:^|\. )the [\w' -]{1,40} (?:weapon )?attacks are magical")
_HEALS = re.compile(rf"(?:^|\. )(?:the [\w' -]{{1,30}}?|it) regains {AMOUNT} hit points(?:\.|$| and is)")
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
    return (own, options) if options[1:] and _OFFERS_OPTIONS.search(own) else (passage.text, [])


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


class _Abilities:
    def __init__(self, monster: Monster) -> None:
        self.abilities: list[Fields] = []
        self.counters: dict[str, str] = {}
        self._own_words = set(re.findall(r"[\w'-]+", plain(monster.name)))
        traits = [plain(passage.text) for passage in monster.passages if passage.kind == "trait"]
        self._magic_weapons = any("are magical" in text and _MAGIC_WEAPONS.search(text) for text in traits)
        said = _LEGENDARY_COUNT.search(plain("\n".join([*monster.notes, *(p.text for p in monster.passages)])))
        number = said[1] or said[2] if said else ""
        self._legendary_uses = int(number) if number.isdigit() else _NUMBERS.get(number, _LEGENDARY_USES)

    def add(self, passage: Passage, options: list[Passage]) -> None:
        title = read_title(passage.title)
        if name_key(title.name).startswith(name_key(LEGENDARY_RESISTANCE)) and title.uses:
            self.counters[LEGENDARY_RESISTANCE] = title.uses
            self._add(passage, title, {"cost": f"1 {LEGENDARY_RESISTANCE}"})
        elif options:
            price = self._price(passage, title)
            if "uses" in price and "cost" not in price:
                self.counters[title.name] = price["uses"]
                price = {"cost": f"1 {title.name}"}
            self._add(passage, title, {})
            for option in options:
                self._add(option, Title(option.title), price)
        else:
            self._add(passage, title, self._price(passage, title))

    def _price(self, passage: Passage, title: Title) -> Fields:
        price: Fields = {"uses": title.uses} if title.uses else {}
        if passage.kind == "legendary" and title.cost <= self._legendary_uses:
            self.counters[_LEGENDARY] = f"{self._legendary_uses}/round"
            price["cost"] = f"{title.cost} {_LEGENDARY}"
            if _ONCE_A_ROUND.search(plain(passage.text)):
                price.setdefault("uses", "1/round")
        return price

    def _add(self, passage: Passage, title: Title, price: Fields) -> None:
        try:
            effects = self._effects(passage)
        except UnreadDamage:
            effects = {}
        ability: Fields = {"name": title.name, "kind": passage.kind, **effects, **price}
        self.abilities.append(ability | {"text": f"{title.aside} {passage.text}".strip()})

    def _effects(self, passage: Passage) -> Fields:
        text = plain(passage.text)
        if passage.kind != "trait" and (attack := read_attack(text, self._magic_weapons)):
            return attack
        if "sav" in text and not _is_multiattack(passage.title) and (save := first_save(text)):
            return {} if is_own(save, self._own_words) else save.fields
        if "regains" in text and passage.kind != "trait" and (heals := _HEALS.search(text)):
            return {"heal": amount_of(heals)}
        return {}

    def tell_apart(self) -> None:
        """Make the names unique. If an action and a legendary action share one, the action keeps it."""
        taken: set[str] = set()
        for ability in sorted(self.abilities, key=lambda ability: KINDS.index(ability["kind"])):
            name, kind = ability["name"], ability["kind"]
            others = (f"{name} ({kind}{f' {n}' if n > 1 else ''})" for n in count(1))
            while name_key(ability["name"]) in taken:
                ability["name"] = next(others)
            taken.add(name_key(ability["name"]))

    def read_multiattacks(self) -> None:
        actions = [ability for ability in self.abilities if ability["kind"] == "action"]
        for ability in self.abilities:
            wanted = _is_multiattack(ability["name"]) or ability["kind"] in ("legendary", "bonus")
            if wanted and not ability.keys() & {"attack", "save", "heal"}:
                text = ability.pop("text")
                if names := read_multiattack(plain(text), actions):
                    ability["multiattack"] = names
                ability["text"] = text


def _is_multiattack(title: str) -> bool:
    return name_key(title).startswith(("multiattack", "extraattack"))


def ability_fields(monster: Monster) -> Fields:
    """The `abilities`, `counters` and `magic_resistance` of an entry. Each ability keeps its whole text."""
    if len(monster.passages) > limits.ABILITIES:
        raise ValueError(f"has more than {limits.ABILITIES} abilities")
    for passage in monster.passages:
        if len(passage.text) > limits.TEXT_LENGTH or len(passage.title) > limits.TEXT_LENGTH:
            raise ValueError(f"has more than {limits.TEXT_LENGTH:,} characters under {quoted(passage.title)}")
    read = _Abilities(monster)
    for passage, options in _with_options(monster.passages):
        read.add(passage, options)
    read.tell_apart()
    read.read_multiattacks()
    fields = {
        "magic_resistance": any(name_key(ability["name"]) == "magicresistance" for ability in read.abilities),
        "counters": read.counters,
        "abilities": [
            {field: value for field, value in ability.items() if value != "" and (field, value) != ("kind", "action")}
            for ability in read.abilities
        ],
    }
    return {field: value for field, value in fields.items() if value}
