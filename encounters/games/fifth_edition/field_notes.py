"""What a form says of each of the fifth-edition game's fields."""

FIELD_NOTES = {
    "hp": "Maximum hit points, or dice such as 2d8+2.",
    "ac": "Armor class; 10 unless given.",
    **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "The score; 10 unless given."),
    "initiative": "A bonus; Dexterity's modifier unless given.",
    "magic_resistance": "Advantage on the save command.",
    "level": "For the XP budget; 1 unless given.",
    "cr": "The challenge rating, such as 1/4. It sets the XP.",
    "type": "Such as undead; the bestiary can be searched by it.",
    "resistances": "Damage types, as in fire, nonmagical slashing",
    "vulnerabilities": "Damage types, as in fire, cold",
    "immunities": "Damage types and conditions, as in poison, poisoned",
    "saves": "Whole bonuses, as in dex: +5, wis: +2",
    "items": "What it carries, as in 2d6 gp, Hatchet",
    "rules": "House rules, over those of the campaign.",
    "damage": "As in 1d6+2 slashing plus 1d4 fire",
    "attack": "The bonus to hit, such as +4.",
    "save": "An ability and a DC, such as dex 13.",
    "half": "Half damage on a successful save.",
    "on_hit": "A save for whoever is hit, as in save: str 13, condition: prone",
    "multiattack": "The names of its attacks, as in Bite, Claw, Claw",
}
HERO_NOTES = {"hp": "Maximum hit points.", "ac": "Foes attack against it; 10 unless given."}
