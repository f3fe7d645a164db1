"""Random commands of every kind, most of them plausible."""

from contextlib import suppress

from encounters.model.errors import Refused

NAMES = ["Goblin [A]", "[/b]", "Zoë d'Arc", "小鬼", "X", "007", "A, B", "Bandit 9", "N" * 60, "<b>&"]
FORMS = {
    "next": ["", "", "", "", "stay", "= 1 6"],
    "goto": ["distant", "magic", "missiles", "close", "brawl"],
    "rest": ["", "all"],
    "end": ["truce", "defeat", "victory", "heroes_fled"],
    "sway": ["{one} leadership", "{one} interact 2"],
    "stance": ["flee", "wait", "steal", "attack"],
    "attack": ["{who}", "{who} {one}", "foes", "heroes", "{one} {one} = t7 _"],
    "prepare": ["{who} {n}"],
    "challenge": ["{one} brawl {n}", "{one} magic 3"],
    "steal": ["a {one}"],
    "roll": ["4d6kh3", "2d6+{n} for luck", "3d6!"],
    "hit": ["{who} {n}", "{who} 2d6", "{one} 1d4-2"],
    "heal": ["{who} {n}", "{who} 1d8"],
    "add": [
        "wolf 2",
        "bandit",
        "barrow hidden=yes",
        '"{name}" agility=1 endurance=2',
        "spearman ally=yes",
        "hedge side=hero",
        "hedge 1d2 alias=Crone",
        "outlaw endurance=2d4",
        "wave=cowards",
    ],
    "set": [
        *("{who} agility {n}", "{who} endurance 2/{n}", "{who} max_agility {n}", "{who} wounds {n}", "{who} side"),
        *("{one} name {name}", "{who} status dead", "{who} status left", "{who} magic none", "{who} xp {n}"),
        *("{who} rank elite", "{who} items a, b, 3 ¤", "{one} notes x = 1", "{who} ally no", "{who} hidden yes"),
    ],
    "mark": [
        *("{who} prone", "{who} blessed 2 +1", '{who} "on fire" 1 -2', "{who} poisoned 2 1d4"),
        *("{who} mending 3 heal=2", "{who} cursed -1 secret=yes lasting=yes"),
    ],
    "use": ["{one} hex {who}", "{one} poultice {who}", "{one} rally", "{one} rope", "{one} grave {one}"],
    "spend": ["{one} poultice", "{one} rally -1"],
    "unmark": ["{who} prone", "{who} distracted"],
    "note": ["{name} = {n}"],
    "give": ["Rope", "{n} ¤", "supplies {n}", "{name} x2"],
    "lose": ["money", "supplies 1", "Rope", "money {n}"],
    "buy": ["{n} Rope"],
    "sell": ["{n} rope"],
    "hand": ["{n} ¤ to {one}", "Rope to {one}", "money from {one} to party"],
    "split": ["money"],
    "xp": ["{who} {n}", "{who} -1"],
    "amend": ["{step} drop", "{step} hit {who} {n}", "{step} next"],
    "interrupt": ["{one} reroll", "{one} prone -2", "{one} reroll at {step}"],
    "insert": ["{step} hit {who} {n}", "{step} mark {who} prone -2", "{step} heal {who} 1d8"],
}
FIFTH_FORMS = {
    "next": ["", "", "", "", "= 20", "= t23"],
    "initiative": ["", "{who} {n}", "{who} adv", "{one} dis = t4"],
    "earlier": ["{one}"],
    "later": ["{one}"],
    "resist": ["{one}"],
    "cast": [
        *("fen fireball {who}", "fen hold person 3 {who}", "fen scorching ray {who} adv", "fen magic missile {who}"),
        *("fen moonbeam", "fen moonbeam {who} again", "fen shield", "fen aid {who}", "fen revivify {one}"),
    ],
    "react": ["{one} shield", "{one} halve", "{one} parry 3", "{one} absorb", "{one} counter", "{one} reduce 2"],
    "interrupt": ["{one} shield", "{one} halve", "{one} parry 9", "{one} counter", "{one} reroll", "{one} cover"],
    "rest": ["short", "long"],
    "attack": ["{who} {one}", "foes {one} adv", "{one} {one} flat = 20", "{who} {who}"],
    "check": ["{who} perception 12", "{one} str adv"],
    "shape": ["{one} bear", "{one} wolf keep", "{one} bridge troll by={one}", "{one} own"],
    "use": ["{one} {ability} {who}", "{one} {ability} {one} dis", "{one} {ability}"],
    "save": ["{who} dex 12 2d6 fire", "{who} w13", "{who} con 30 {n} cold none adv", "{one} str 9 = t12"],
    "hit": ["{who} {n}", "{who} 2d6 fire plus 1d4-3 cold", "{one} 13 (3d6) piercing magic crit", "{one} 30 nonlethal"],
    "temp": ["{who} {n}"],
    "add": [
        *("goblin 2", "raider", "harpy hidden=yes", '"{name}" hp=1d8', "ogre ally=yes", "wave=watchtower"),
        *("lair hazard=15", "wolf 2 by={one}", '"bridge troll" hp=5 regeneration="3 undying"', "bog", "barrow", "kiln"),
    ],
    "set": [
        *("{who} hp {n}", "{who} hp 1/{n}", "{who} max_hp {n}", "{who} temp +{n}", "{who} failures 2", "{who} side"),
        *("{one} name {name}", "{who} status dead", "{who} status left", "{who} status down", "{who} xp {n}"),
        *("{who} resistances all", "{who} items a, 3 gp", "{who} saves dex +2", "{who} ally no", "{who} hidden yes"),
        *("{who} successes 3", "{who} dex 18", "{who} cr 1/2", "{who} status active"),
        *("{who} attack=+3 damage=1d4", "{who} counters ki 2", "{who} regeneration none"),
    ],
    "mark": [
        *("{who} bane -1d4 secret=yes", "{who} blessed +1d4 lasting=yes"),
        *("{who} exhaustion 5", "{who} exhaustion", "{who} cover", "{who} raging", "{who} grappled from={one}"),
        *("{who} unconscious", "{who} aura damage=1d6 half=dex:12 at=end ac=-2 secret=yes"),
        *("{who} prone", "{who} blessed 2 +1", "{who} Paralyzed save=wis:13 by={one}", "{who} frightened ends=start"),
        *('{who} "on fire" 3 damage="1d4 fire" lasting=yes', "{who} hexed -2 secret=yes ends=end of={one} by={one}"),
    ],
    "unmark": ["{who} prone", "{who} concentrating"],
    "give": ["Rope", "{n} gp", "{n}sp", "{name} x2"],
    "lose": ["money", "Rope", "money {n}"],
}
GAME_FORMS = {"segments": FORMS, "5e": FORMS | FIFTH_FORMS}
WEIGHTS = {"next": 8, "attack": 6, "hit": 4, "undo": 3, "set": 3, "redo": 2, "add": 2, "reopen": 2, "amend": 2}


def random_command(chance, session):
    def one():
        return f"#{chance.randint(1, len(session.battle.combatants))}"

    verbs = session.verbs
    verb = verbs[chance.choices(list(verbs), [WEIGHTS.get(name, 0.7) for name in verbs])[0]]
    form = chance.choice(GAME_FORMS[session.game.name].get(verb.name, ["{who}" if verb.arguments else ""]))
    if "{ability}" in form and (able := [c for c in session.battle.roster if c.entrant.block.abilities]):
        user = chance.choice(able)
        form = form.replace("{one} {ability}", f'{user.label} "{chance.choice(user.entrant.block.abilities).name}"')
    words = {
        "who": chance.choice([one(), one(), f"{one()},{one()}", "heroes", "foes", "band*"]),
        "ability": "bite",
        "n": chance.randint(0, 9),
        "name": chance.choice(NAMES),
        "step": max(1, len(session.history.steps) - chance.randint(0, 6)),
    }
    while "{one}" in form:
        form = form.replace("{one}", one(), 1)
    return f"{verb.name} {form.format(**words)}"


def play_randomly(chance, session, count):
    for _ in range(count):
        with suppress(Refused):
            session.do(random_command(chance, session))
    return session
