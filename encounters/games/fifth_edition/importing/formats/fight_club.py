"""The XML of Fight Club 5 and Game Master 5."""

import re
from xml.etree import ElementTree

from encounters.games.fifth_edition.importing.formats.five_e_tools import SIZES
from encounters.games.fifth_edition.importing.formats.records import titled
from encounters.games.fifth_edition.importing.monster import LAIR, Monster, fact_named

_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:compendium|monster|!DOCTYPE compendium)\b", re.DOTALL
)
# The tags that are not among the usual spellings.
_FACTS = {"save": "saves", "skill": "skills", "resist": "resistances", "conditionImmune": "condition immunities"}
_KINDS = "trait", "action", "reaction", "legendary"
_BONUS_ACTION = re.compile(r" ?\(bonus action\)", re.IGNORECASE)
_RECHARGE = re.compile(r"D([2-6])")


def monster_elements(text: str) -> list[ElementTree.Element] | None:
    """None if the text is no compendium. ValueError says what is wrong with one."""
    if not _START.match(text[:5_000]):
        return None
    if "<!ENTITY" in text:
        raise ValueError("defines XML entities, which no compendium needs; take them out")
    try:
        return list(ElementTree.fromstring(text.lstrip()).iter("monster"))
    except ElementTree.ParseError as error:
        raise ValueError(f"is not XML: {error}") from None


def _usage(recharge: str) -> str:
    if found := _RECHARGE.fullmatch(recharge):
        return f"Recharge {found[1]}"
    return f"Recharges after a {recharge.capitalize()} Rest" if recharge in ("SHORT", "LONG") else recharge.title()


def fight_club_monster(element: ElementTree.Element) -> Monster:
    monster = Monster(element.findtext("name", ""), notes=[element.findtext("description", "")])
    section = ""
    for child in element:
        if fact := _FACTS.get(child.tag) or fact_named(child.tag):
            text = (child.text or "").strip()
            monster.facts[fact] = SIZES.get(text, text) if fact == "size" else text
        elif child.tag in _KINDS:
            title, is_bonus = _BONUS_ACTION.subn("", child.findtext("name", ""))
            text = "\n".join(part.text or "" for part in child.iter("text"))
            # Lair actions and regional effects follow the legendary actions, under the same tag.
            if child.tag != "legendary" or title.startswith(("Lair Action", "Regional")):
                section = title if child.tag == "legendary" else ""
            if section.startswith("Lair"):
                monster.passages.append(titled(LAIR, title, "", text))
            elif section or not title or title.startswith("Legendary Actions") or child.get("category") == "lair":
                monster.notes.append(f"{title} {text}")
            else:
                usage = "" if "(" in title else _usage(child.findtext("recharge", "").strip())
                monster.passages.append(titled("bonus" if is_bonus else child.tag, title, usage, text))
    if passive := element.findtext("passive", "").strip():
        monster.facts["senses"] = f"{monster.facts.get('senses', '')}, passive Perception {passive}".lstrip(", ")
    return monster
