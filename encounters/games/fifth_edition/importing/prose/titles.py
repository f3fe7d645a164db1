"""What an ability's title says in brackets: its recharge, its daily uses and its legendary cost."""

import re
from typing import NamedTuple

from encounters.games.fifth_edition.importing.wording import plain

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
