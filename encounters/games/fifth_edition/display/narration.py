"""The fifth-edition game's events, in words: for the GM's dice log, and for the players."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import assert_never

from msgspec.structs import asdict

from encounters.dice.notation import face_text
from encounters.games.fifth_edition.display.words import (
    ability_terms,
    by_hand_text,
    d20_text,
    death_saves_in_words,
    death_saves_text,
    names_text,
    regeneration_text,
    standing_text,
    tally_text,
    timed_text,
    turn_text,
    vitals_text,
)
from encounters.games.fifth_edition.model.abilities import REACTION_TITLES, Reaction
from encounters.games.fifth_edition.model.battle import FifthBattle
from encounters.games.fifth_edition.model.creature import Creature, Vitals
from encounters.games.fifth_edition.model.events import (
    Attacked,
    BlockSet,
    Cast,
    Checked,
    Countered,
    Damaged,
    DeathSaved,
    Healed,
    InitiativeSet,
    LeftToGm,
    Looted,
    MaximumChanged,
    Moved,
    OwnEvent,
    Reacted,
    Readied,
    RechargeRolled,
    Regenerated,
    Reminded,
    Resisting,
    Rested,
    Resumable,
    RoundBegan,
    Saved,
    Shaped,
    StatsSet,
    Tallied,
    TurnBegan,
    TurnMissed,
    TurnResumed,
    Unaffected,
    VitalsChanged,
    VitalsSet,
    Withstood,
)
from encounters.games.fifth_edition.model.terms import COINAGE, CONCENTRATING, D20, skill_text
from encounters.games.fifth_edition.rules.hit_points import damage_by_target
from encounters.model.events import Event, Used
from encounters.model.text import name_key, nth
from encounters.view_models.formatting import MOST_PARTS, NarrationLine, field_text, holdings_text
from encounters.view_models.narrator import Deed, Levels, Narrator, Verdict


def _with_roll(line: NarrationLine, roll: D20, against: str = "") -> NarrationLine:
    brief = d20_text(roll) + against
    return line._replace(working=f"{brief}, {roll.edge}", brief=brief) if roll.edge else line._replace(working=brief)


def _attack_line(event: Attacked, attacker: str, target: str) -> NarrationLine:
    if event.result == "miss":
        return NarrationLine(f"{attacker} misses {target}")
    return NarrationLine(f"{attacker} hits {target}" + (": critical" if event.result == "critical" else ""), "warn")


def _save_line(event: Saved, name: str) -> NarrationLine:
    if name_key(event.about) == CONCENTRATING:
        text = f"{name} keeps concentration" if event.made else f"{name} fails the Con save to concentrate"
    else:
        against = f" against {event.about}" if event.about else ""
        text = f"{name} {'makes' if event.made else 'fails'} the {event.save.score.capitalize()} save{against}"
    return NarrationLine(text, "plain" if event.made else "warn")


def _saved(event: Saved, name: str) -> NarrationLine:
    line = _save_line(event, name)
    if event.fortitude:
        line = line._replace(text=f"{line.text} to stay up")
    if event.resisted:
        line = line._replace(text=f"{line.text}, by legendary resistance")
    if event.roll is None:
        return line._replace(working="no die, for its condition")
    return _with_roll(line, event.roll, f" vs DC {event.save.dc}")


def _damage_line(event: Damaged, c: Creature) -> NarrationLine:
    # A fall with no working, as by `down`, was no blow. Its amount is only the hit points that were left.
    deed = f"takes {event.amount} →" if event.working else "is"
    text = f"{c.name} {deed} {vitals_text(event.left, undying=c.undying)}"
    if event.fate or event.left.status == "surrendered":
        return NarrationLine(text, "bad" if c.side == "hero" else "good", turning=True)
    return NarrationLine(text, "bad" if event.left.status == "down" else "plain")


def _damaged(event: Damaged, c: Creature) -> NarrationLine:
    working = "" if event.working == str(event.amount) else event.working
    working = "; ".join(filter(None, (working, event.defences)))
    return _damage_line(event, c)._replace(working=working, brief=event.defences)


def _death_save_line(event: DeathSaved, name: str) -> NarrationLine:
    left = event.left
    if event.fate == "death":
        return NarrationLine(f"{name} fails a last death save, and dies", "bad", turning=True)
    if event.fate == "return":
        return NarrationLine(f"{name} {'wakes with 1 HP' if left.hp else 'is stable'}", "good", turning=True)
    text = f"{name} {'makes' if event.made else 'fails'} a death save: {death_saves_text(left)}"
    return NarrationLine(text, "warn" if event.made else "bad")


def _vitals_set(event: VitalsSet, c: Creature) -> NarrationLine:
    name = c.name
    match event.cause:
        case "temp":
            return NarrationLine(f"{name} has {event.left.temp} temporary HP", "good")
        case "stabilize":
            return NarrationLine(f"{name} is stable", "good", turning=True)
        case "revive":
            return NarrationLine(f"{name} is revived", "good", turning=True)
        case "rest":
            return NarrationLine(f"{name} is back to {event.left.hp} HP", "good")
        case "exhaustion":
            return NarrationLine(f"{name} dies of exhaustion", "bad", turning=True)
        case "gm":
            return NarrationLine(f"{name} is set to {vitals_text(event.left, undying=c.undying)}")


def _regenerated(event: Regenerated, name: str) -> NarrationLine:
    if event.fate == "death":
        return NarrationLine(f"{name} cannot regenerate, and dies", "good", turning=True)
    if event.stopped:
        return NarrationLine(f"{name} does not regenerate this turn", "dim")
    return NarrationLine(f"{name} regenerates {event.amount} → {vitals_text(event.left)}", "warn", turning=event.rose)


def _maximum_changed(event: MaximumChanged, name: str) -> NarrationLine:
    if not event.most:
        return NarrationLine(f"{name}'s maximum HP is drained to 0, which is death", "bad", turning=True)
    if event.cause == "drain":
        return NarrationLine(f"{name}'s maximum HP is drained to {event.most}", "bad")
    if event.cause == "rest":
        return NarrationLine(f"{name} is back to {event.most} HP, their usual maximum", "good")
    return NarrationLine(f"{name}'s maximum HP: {event.most}")


def _check_result(event: Checked) -> str:
    check = f"the {skill_text(event.skill)} check"
    if event.dc is None:
        return f"has {event.roll.total} on {check}"
    return f"{'fails' if event.failed else 'makes'} {check}"


def _checked(event: Checked, name: str) -> NarrationLine:
    if event.dc is None:
        return _with_roll(NarrationLine(f"{name}'s {skill_text(event.skill)} check: {event.roll.total}"), event.roll)
    line = NarrationLine(f"{name} {_check_result(event)}", "warn" if event.failed else "plain")
    return _with_roll(line, event.roll, f" vs DC {event.dc}")


def _shaped(event: Shaped, name: str) -> NarrationLine:
    if not (shape := event.shape):
        return NarrationLine(f"{name} is back in their own shape", "warn")
    temp = "" if shape.keep else f", {event.temp} temporary HP"
    return NarrationLine(f"{name} takes the shape of {shape.kind.name}: AC {shape.kind.stats.ac}{temp}", "warn")


def _block_set(event: BlockSet, name: str) -> NarrationLine:
    if attack := next((ability for ability in event.abilities if ability.name == event.attack), None):
        return NarrationLine(f"{name}'s {attack.name}: {', '.join(ability_terms(attack))}")
    return NarrationLine(f"{name}'s counters: {', '.join(f'{r.name} {r.allowance.most}' for r in event.counters)}")


def _reminder_text(event: Reminded, name: str) -> str:
    return f"{name}'s {event.name}" + (f": {' '.join(event.text.split())}" if event.text else "")


def _initiative(event: InitiativeSet, everyone: Sequence[Creature]) -> Iterator[NarrationLine]:
    for count, alike in groupby(event.initiatives, lambda pair: pair[1]):
        line = NarrationLine(f"{names_text(everyone[who] for who, _ in alike)}: initiative {count}")
        yield _with_roll(line, event.roll) if event.roll and not event.roll.announced else line


def _stats_set(event: StatsSet, name: str) -> NarrationLine:
    stats, field = event.stats, event.field
    value = (stats.by_score | asdict(stats)).get(field)
    if field in ("saves", "skills"):
        value = tuple(f"{rolled} {bonus:+}" for rolled, bonus in getattr(stats, field))
    if field == "regeneration" and stats.regeneration:
        value = regeneration_text(stats.regeneration)
    what = {"hp": "maximum HP", "initiative": "initiative bonus"}.get(field, field)
    return NarrationLine(f"{name}'s {what}: {field_text(value)}")


_REACTION_DEEDS = {
    "shield": "casts Shield",
    "parry": "parries",
    "halve": "halves a blow",
    "reduce": "softens a blow",
    "absorb": "absorbs a blow",
    "counter": "is interrupted",
}


def _reaction(event: Reacted | Readied, name: str, numbers: bool) -> Iterator[NarrationLine]:
    """A counter is no reaction of the one whom it stops, so only its readying tells of it."""
    if isinstance(event, Reacted) and (reaction := event.reaction):
        text = f"{name} {_REACTION_DEEDS[reaction.kind]}"
        if numbers and reaction.amount:
            text += f" with +{reaction.amount} AC" if reaction.kind == "parry" else f" by {reaction.amount}"
        yield NarrationLine(text, "head")
    elif isinstance(event, Readied) and event.new and event.readied[-1:] == (Reaction("counter"),):
        yield NarrationLine(f"{name} {_REACTION_DEEDS['counter']}", "head")


def warnings(events: Sequence[Event], battle: FifthBattle) -> Iterator[str]:
    for event in events:
        if isinstance(event, Reacted) and event.despite:
            yield f"{battle.combatants[event.who].name} is {event.despite}, and by the rules cannot react"
        elif isinstance(event, Reacted) and event.again:
            yield f"{battle.combatants[event.who].name} has reacted already, so this is a second reaction"


def tell(event: OwnEvent, previous: Event | None, battle: FifthBattle) -> Iterator[NarrationLine]:
    everyone = battle.combatants
    name = everyone[who].name if (who := getattr(event, "who", None)) is not None else ""
    match event:
        case TurnBegan():
            yield NarrationLine(turn_text(everyone[i] for i in event.group or [event.who]), "head")
        case Attacked():
            line = _attack_line(event, f"{name}'s {event.name}", everyone[event.target].name)
            yield _with_roll(line, event.roll, f" vs AC {event.ac}")
        case Damaged():
            yield _damaged(event, everyone[event.who])
        case Saved():
            yield _saved(event, name)
        case DeathSaved():
            yield _with_roll(_death_save_line(event, name), event.roll)
        case Healed():
            yield NarrationLine(f"{name} heals {event.amount} → {vitals_text(event.left)}", "good")
        case VitalsSet():
            yield _vitals_set(event, everyone[event.who])
        case Tallied():
            yield NarrationLine(tally_text(event, everyone[event.who]), "warn" if event.hits else "dim")
        case Checked():
            yield _checked(event, name)
        case Shaped():
            yield _shaped(event, name)
        case BlockSet():
            yield _block_set(event, name)
        case TurnResumed():
            yield NarrationLine("The battle goes on from where it ended", "head")
        case Resumable():
            pass
        case Regenerated():
            yield _regenerated(event, name)
        case MaximumChanged():
            yield _maximum_changed(event, name)
        case Reminded():
            yield NarrationLine(_reminder_text(event, name), "warn")
        case InitiativeSet():
            yield from _initiative(event, everyone)
        case RoundBegan():
            yield NarrationLine(f"Round {event.round}" + (": the battle resumes" if event.reopened else ""), "head")
        case TurnMissed():
            if event.late:
                yield NarrationLine(f"{name} waits for the next round", "dim")
        case Moved():
            yield NarrationLine(f"{name} now goes {'before' if event.earlier else 'after'} {everyone[event.past].name}")
        case RechargeRolled():
            working = f"d6 {face_text(event.face, event.typed)}, needs {event.needed}"
            text = f"{name}'s {event.name} {'recharges' if event.recharged else 'does not recharge'}"
            yield NarrationLine(text, "warn" if event.recharged else "dim", working)
        case Resisting():
            yield NarrationLine(f"{name} will make the next save that it fails", "warn")
        case Reacted() | Readied():
            # A spell has just been told of by its name.
            if not isinstance(previous, Cast):
                yield from _reaction(event, name, numbers=True)
            yield from (NarrationLine(text, "warn") for text in warnings([event], battle))
        case Countered():
            yield NarrationLine(f"{name}'s {event.name} is countered", "warn")
        case Withstood():
            yield NarrationLine(f"{name} is not affected: {event.why}", "warn")
        case Unaffected():
            yield NarrationLine(f"{name} is immune to the {event.name} condition", "warn")
        case LeftToGm():
            yield NarrationLine(f"{event.name}, {by_hand_text(event.text)}", "warn")
        case Rested():
            yield NarrationLine(f"The party takes a {event.length} rest", "head")
        case StatsSet():
            yield _stats_set(event, name)
        case Looted():
            found = holdings_text(event.found, COINAGE)
            yield NarrationLine(f"{name} leaves {found}", "good" if event.found else "dim")
        case _:
            assert_never(event)


def gist(events: Sequence[Event], battle: FifthBattle) -> str:
    """What several attacks or saves in one step came to, since the dice log may not hold them all."""
    if any(isinstance(event, Tallied) for event in events):
        # Those are the last lines of the dice log already.
        return ""
    rolls = [event for event in events if isinstance(event, Attacked | Saved)]
    if len(rolls) < 2 or any(isinstance(event, TurnBegan) for event in events):
        return ""
    taken = damage_by_target(events)
    if not taken and isinstance(rolls[0], Saved):
        failed = [battle.combatants[roll.who] for roll in rolls if isinstance(roll, Saved) and not roll.made]
        letters = " ".join(c.label for c in failed[:MOST_PARTS])
        return f"Failed: {names_text(failed, 7)} ({letters})." if failed else "All save."
    alike: defaultdict[str, list[Creature]] = defaultdict(list)
    hurt = [battle.combatants[who] for who, amount in taken.items() if amount]
    for c in sorted(hurt, key=lambda c: (c.status == "active", c.id)):
        fallen = "" if c.hp else f" ({standing_text(c.vitals, c.undying)})"
        alike[f"{taken[c.id]}{fallen}"].append(c)
    parts = [f"{names_text(group)} {'take' if len(group) > 1 else 'takes'} {what}" for what, group in alike.items()]
    if len(parts) > 6:
        parts[6:] = ["and more"]
    return f"{'; '.join(parts) or 'No damage'}."


def _without_numbers(event: VitalsChanged, c: Creature) -> Iterator[NarrationLine]:
    """What players are told when a foe or an ally is hurt or healed."""
    if event.fate in ("fall", "death"):
        text = f"{c.name} {'dies' if event.fate == 'death' else 'is down'}"
        yield NarrationLine(text, "good" if c.side == "foe" else "bad", turning=True)
    elif isinstance(event, Regenerated) and event.rose:
        yield NarrationLine(f"{c.name} stirs again", "warn", turning=True)
    elif isinstance(event, Damaged) and event.left.status == "surrendered":
        yield NarrationLine(f"{c.name} is knocked out", "good", turning=True)
    elif isinstance(event, Damaged | Healed | Regenerated) and event.amount:
        yield NarrationLine(f"{c.name} {'takes damage' if isinstance(event, Damaged) else 'is healed'}")
    elif isinstance(event, Damaged) and event.defences:
        yield NarrationLine(f"{c.name} takes no damage")


def _with_saves_in_words(line: NarrationLine, left: Vitals) -> NarrationLine:
    """Players have no key to the marks by which the GM reads death saves."""
    marks, words = death_saves_text(left), death_saves_in_words(left)
    text = line.text.replace(f"dying {marks}", f"dying (death saves: {words})")
    return line._replace(text=text.replace(marks, words))


def tell_players(event: OwnEvent, previous: Event | None, battle: FifthBattle) -> Iterator[NarrationLine]:
    everyone = battle.combatants
    match event:
        case TurnBegan():
            if event.opens:
                yield NarrationLine(f"Round {battle.round}", "head")
            seen = (c for who in event.group or [event.who] if not (c := everyone[who]).hidden)
            yield NarrationLine(turn_text(seen), "head")
        case Tallied() if everyone[event.who].of_party:
            yield from (_with_saves_in_words(line, event.left) for line in tell(event, previous, battle))
        case Shaped():
            c = everyone[event.who]
            # The name of a foe's shape may be the GM's secret.
            if c.of_party or not event.shape:
                yield _shaped(event, c.name)
            else:
                yield NarrationLine(f"{c.name} changes shape", "warn")
        case Rested() | Looted() | VitalsSet(fate="return"):
            yield from tell(event, previous, battle)
        case Attacked():
            yield _attack_line(event, everyone[event.who].name, everyone[event.target].name)
        case Reacted() if isinstance(previous, Cast) and previous.told == "name":
            pass
        case Reacted() | Readied():
            yield from _reaction(event, everyone[event.who].name, numbers=everyone[event.who].of_party)
        case Countered():
            yield NarrationLine(f"{everyone[event.who].name} is countered", "warn")
        case Withstood():
            yield NarrationLine(f"{everyone[event.who].name} is not affected")
        case Saved() if not event.secret:
            yield _save_line(event, everyone[event.who].name)
        case VitalsChanged() if not everyone[event.who].of_party:
            yield from _without_numbers(event, everyone[event.who])
        case Damaged(amount=0):
            yield NarrationLine(f"{everyone[event.who].name} takes no damage")
        case Damaged():
            yield _with_saves_in_words(_damage_line(event, everyone[event.who]), event.left)
        case DeathSaved():
            yield _with_saves_in_words(_death_save_line(event, everyone[event.who].name), event.left)
        case VitalsChanged() | StatsSet(field="hp" | "ac") if everyone[event.who].of_party:
            yield from tell(event, previous, battle)
        case _:
            pass


_RESULTS = {"miss": "misses", "hit": "hits", "critical": "critically hits"}


def verdicts(events: Sequence[Event], battle: FifthBattle) -> Iterator[Verdict]:
    everyone, so_far = battle.combatants, Counter[tuple[int, int, str]]()
    totals = Counter((event.who, event.target, event.name) for event in events if isinstance(event, Attacked))
    for event in events:
        if isinstance(event, Attacked):
            key = event.who, event.target, event.name
            subject = f"{everyone[event.who].name}'s {nth(event.name, so_far[key], totals[key])}"
            so_far[key] += 1
            yield Verdict(*key, subject, f"{_RESULTS[event.result]} {everyone[event.target].name}")
        elif isinstance(event, Saved):
            what = f"{event.save.score} {event.about}"
            yield Verdict(event.who, event.who, what, everyone[event.who].name, _save_line(event, "").text.strip())
        elif isinstance(event, Checked):
            yield Verdict(event.who, event.who, event.skill, everyone[event.who].name, _check_result(event))


def change_text(was: Creature, now: Creature) -> str:
    """`0 → 9 HP, no longer dying`."""
    parts = [f"{was.hp} → {now.hp} HP"] if was.hp != now.hp else []
    if was.stats.hp != now.stats.hp:
        parts.append(f"maximum {was.stats.hp} → {now.stats.hp} HP")
    if was.temp != now.temp:
        parts.append(f"{was.temp} → {now.temp} temp")
    before, after = standing_text(was.vitals, was.undying), standing_text(now.vitals, now.undying)
    if (before, after) == ("left", "active"):
        parts.append("back in the fight")
    elif before != after:
        parts.append(f"no longer {before}" if now.status == "active" else f"now {after}")
    if was.shape != now.shape:
        parts.append(f"now in the shape of {now.shape.kind.name}" if now.shape else "now in their own shape")
    if now.dying and (was.successes, was.failures) != (now.successes, now.failures):
        parts.append(f"death saves {death_saves_text(now.vitals)}")
    return ", ".join(parts)


class FifthNarrator(Narrator[FifthBattle, Creature]):
    level_names = "temporary HP", "hit points", "failed death saves"
    state_legend = "Death saves are ✓ if made and ✗ if failed."
    ordeals = MappingProxyType({"death save": "make a death save"})

    tell = staticmethod(tell)
    tell_players = staticmethod(tell_players)
    gist = staticmethod(gist)
    verdicts = staticmethod(verdicts)
    warnings = staticmethod(warnings)
    change_text = staticmethod(change_text)
    condition_text = staticmethod(timed_text)

    def clock_text(self, battle: FifthBattle) -> str:
        seen = [c for c in battle.named_in_turn if not c.hidden]
        return f"Round {battle.round}" + (f", {turn_text(seen)}" if seen else "")

    def state_text(self, combatant: Creature) -> str:
        if combatant.is_hazard:
            return "hazard"
        return vitals_text(combatant.vitals, combatant.stats.hp, combatant.undying)

    def deeds(self, event: OwnEvent, previous: Event | None) -> Iterator[Deed]:
        if isinstance(event, Damaged):
            yield Deed(event.who, taken=event.amount)
            if event.by is not None:
                yield Deed(event.by, dealt=event.amount)
        elif isinstance(event, Attacked):
            yield Deed(event.who, attacks=1, hits=event.result != "miss")
        if isinstance(event, Attacked | Saved | DeathSaved | Checked) and event.roll and not event.roll.announced:
            yield Deed(event.who, face=event.roll.face)

    def reactions(self, events: Sequence[Event]) -> Iterator[tuple[int, str]]:
        users = {event.who for event in events if isinstance(event, Used)}
        for event in events:
            if isinstance(event, Reacted) and event.reaction and event.who not in users:
                yield event.who, REACTION_TITLES[event.reaction.kind]

    def levels(self, combatant: Creature) -> Levels:
        if combatant.is_hazard:
            return Levels(0, 0, 0)
        return Levels(combatant.temp, combatant.hp, combatant.failures)
