"""What an amendment changes, in words for the GM."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from random import Random

from encounters.dice.source import Cup, DieKey, Request
from encounters.games import game_of
from encounters.model.combatant import Combatant
from encounters.model.errors import listed, shortened
from encounters.model.events import Marked
from encounters.model.text import counted, uncapitalised
from encounters.session.amending import Rewrite
from encounters.session.format import Change
from encounters.view_models.formatting import MOST_PARTS, OUTCOME_NAMES, bearing_text, holdings_text, parts_text
from encounters.view_models.narrator import Verdict

_GRAVITY = {"down": 1, "dead": 2}
# After so many of its highest face, an exploding die is made to stop.
_LONGEST_RUN = 100
# Beside a roll that changes, more than this many that do not are only counted.
_FEW_UNCHANGED = 2


class _Extreme(Cup):
    """Every die that has yet to be rolled goes as well as it can for the heroes, or as badly."""

    def __init__(self, lucky: bool, draw: int) -> None:
        super().__init__(Random(0), "app", draw)
        self._lucky = lucky
        self._thrown = Counter[DieKey]()

    @property
    def guessed(self) -> bool:
        return bool(self._thrown)

    def answer(self, request: Request, text: str) -> None:
        if text == "_":
            self._thrown[request.key] += 1
            high = request.by_players == self._lucky and self._thrown[request.key] < _LONGEST_RUN
            text = str(request.sides if high else 1)
        super().answer(request, text)


def _steps_text(rewrite: Rewrite) -> str:
    revision = rewrite.revision
    later = len(rewrite.pairs) - bool(revision.instead or revision.reroll)
    parts = [revision.title or f"{shortened(rewrite.steps[0].command)}, before step {revision.number}"]
    # Unless a command is inserted, the title already says what becomes of the revision's own step.
    dropped = sorted(revision.dropping if revision.before else revision.dropping - {revision.number})
    if dropped:
        parts.append(f"drops {'steps' if len(dropped) > 1 else 'step'} {listed(map(str, dropped), 'and')}")
    if later > 0:
        parts.append(f"{counted(later, 'later step')} {'play' if later > 1 else 'plays'} again")
    return parts_text(parts)


def _keyed(verdicts: Iterable[Verdict], ids: Mapping[int, int] | None = None) -> dict[object, Verdict]:
    """The verdicts, under keys that match a roll with the same roll in another playing of its step."""
    found: dict[object, Verdict] = {}
    seen = Counter[object]()
    for verdict in verdicts:
        who, other = (verdict.who, verdict.other) if ids is None else (ids.get(verdict.who), ids.get(verdict.other))
        key = who, other, verdict.what
        seen[key] += 1
        found[key, seen[key]] = verdict
    return found


def _verdicts(rewrite: Rewrite) -> tuple[list[str], list[str]]:
    """The rolls whose result changes, and those that stay the same although an inserted command was meant for them."""
    verdicts = game_of(rewrite.new).narrator.verdicts
    changed, unchanged = [], []
    for place, (was, now) in enumerate(rewrite.pairs):
        follows_insert = place == 0 and bool(rewrite.revision.before)
        if was.events == now.events and not follows_insert:
            continue
        inserted = rewrite.steps[0].events if follows_insert else ()
        named = {getattr(event, "who", None) for event in inserted}
        old = _keyed(verdicts(was.events, rewrite.old), rewrite.ids)
        for key, verdict in _keyed(verdicts(now.events, rewrite.new)).items():
            if key in old and old[key].result != verdict.result:
                changed.append(f"{verdict.subject} now {verdict.result}")
            elif key in old and verdict.other in named:
                unchanged.append(f"{verdict.subject} still {verdict.result}")
    return changed, unchanged


def _numbers_change(rewrite: Rewrite) -> bool:
    state_text = game_of(rewrite.new).narrator.state_text
    pairs = ((was, _as_now(rewrite, was)) for was in rewrite.old.roster)
    return any(now and now != was and state_text(now) != state_text(was) for was, now in pairs)


def _warnings(rewrite: Rewrite) -> list[Change]:
    warnings = game_of(rewrite.new).narrator.warnings
    old = Counter(text for was, _ in rewrite.pairs for text in warnings(was.events, rewrite.old))
    new = Counter(text for step in rewrite.steps for text in warnings(step.events, rewrite.new))
    return [Change(text) for text in new - old]


def _conditions(was: Combatant, now: Combatant, rewrite: Rewrite) -> list[str]:
    """The conditions that someone gains, keeps after all, or loses. The title names any that an interrupt gives."""
    start = rewrite.start.combatants[was.id] if was.id < len(rewrite.start.combatants) else None
    inserted = rewrite.steps[0].events if rewrite.revision.before and rewrite.revision.title else ()
    given = [event.condition.name for event in inserted if isinstance(event, Marked) and event.who == now.id]
    words = []
    for condition in now.conditions:
        if not was.condition(condition.name) and condition.name not in given:
            when = "still" if start and start.condition(condition.name) else "now"
            words.append(bearing_text(condition.name, when=when))
    words += [bearing_text(lost.name, when="no longer") for lost in was.conditions if not now.condition(lost.name)]
    return [text.removeprefix("is ") for text in words]


def _as_now(rewrite: Rewrite, was: Combatant) -> Combatant | None:
    who = rewrite.ids.get(was.id)
    return None if who is None or rewrite.new.combatants[who].removed else rewrite.new.combatants[who]


def _danger(was: Combatant, worst: Combatant, best: Combatant, rewrite: Rewrite) -> str:
    """The fall or the death that hangs on a die, if one does."""
    milder, graver = sorted(_GRAVITY.get(c.status, 0) for c in (worst, best))
    if graver <= max(milder, _GRAVITY.get(was.status, 0)):
        return ""
    ordeals = game_of(rewrite.new).narrator.ordeals
    own = (die for die in rewrite.new_dice if die.roller and die.roller.id == worst.id)
    ordeal = next((ordeals[die.why] for die in own if die.why in ordeals), "")
    fate = "may die" if graver == _GRAVITY["dead"] else "may fall"
    return f"must {ordeal}, and {fate}" if ordeal else fate


def _of_combatant(was: Combatant, worst: Rewrite, best: Rewrite) -> Change | None:
    low, high = _as_now(worst, was), _as_now(best, was)
    if not (low and high):
        return None if was.removed else Change(f"{was.name} is no longer in the battle")
    if low == high == was:
        return None
    if was.removed:
        return Change(f"{low.name} is still in the battle")
    if danger := _danger(was, low, high, worst):
        return Change(f"{low.name} {danger}", grave=True)
    narrator, parts = game_of(worst.new).narrator, []
    before, least, most = map(narrator.state_text, (was, low, high))
    if least != most:
        parts.append(f"{before} → between {least} and {most}")
    elif least != before:
        parts.append(narrator.change_text(was, low))
    one_way, other_way = _conditions(was, low, worst), _conditions(was, high, best)
    for text in dict.fromkeys(one_way + other_way):
        parts.append(text if text in one_way and text in other_way else f"perhaps {text}")
    if was.xp != low.xp == high.xp and worst.old.outcome == worst.new.outcome:
        parts.append(f"{was.xp} → {low.xp} XP")
    grave = _GRAVITY.get(low.status, 0) > _GRAVITY.get(was.status, 0)
    return Change(f"{low.name}: {', '.join(filter(None, parts))}", grave) if any(parts) else None


def _senseless(worst: Rewrite, best: Rewrite) -> Iterator[Change]:
    for number, reason in sorted((worst.senseless | best.senseless).items()):
        if number in worst.senseless and number in best.senseless:
            yield Change(f"{reason}. Enter offers to drop it", grave=True)
        else:
            yield Change(f"Step {number} may no longer make sense", grave=True)


def _of_battle(worst: Rewrite, best: Rewrite) -> Iterator[Change]:
    old, new, other = worst.old, worst.new, best.new
    if new.outcome != other.outcome:
        ends = [OUTCOME_NAMES[b.outcome].lower() if b.outcome else "the battle goes on" for b in (new, other)]
        yield Change(f"The ending hangs on the dice: {ends[0]}, or {ends[1]}", grave=True)
        return
    clock = game_of(new).narrator.clock_text
    if new.outcome and new.outcome != old.outcome:
        yield Change(f"The battle now ends: {OUTCOME_NAMES[new.outcome].lower()}", grave=True)
    elif old.outcome and not new.outcome:
        yield Change("The battle goes on" + (f": {clock(new)}" if clock(new) == clock(other) else ""), grave=True)
    elif not new.over and clock(old) != clock(new) == clock(other):
        yield Change(f"It is now {uncapitalised(clock(new))}")
    elif not new.over and clock(new) != clock(other):
        yield Change(f"It hangs on the dice: {clock(new)}, or {clock(other)}")
    if arrivals := [c.name for c in new.combatants[len(worst.start.combatants) :] if c.id not in worst.ids.values()]:
        yield Change(f"Now in the battle: {listed(arrivals, 'and', 6)}")
    goods = new.party + new.loot
    if goods == other.party + other.loot and (gain := goods - old.party - old.loot):
        yield Change(f"The party's goods: {holdings_text(gain, new.opening.coinage, '+')}")


def _die_text(die: Request) -> str:
    if die.blow and die.blow.name and die.owner and die.owner.id == die.blow.by.id:
        return f"{die.owner.name}'s {die.blow.name}"
    if die.roller:
        return f"{die.roller.name}'s {die.why}"
    return f"{die.why} ({die.owner.name})" if die.owner else die.why


def _dice_text(one_way: Sequence[Request], other_way: Sequence[Request]) -> str:
    fewer, more = sorted((one_way, other_way), key=len)
    count = counted(len(fewer), "new die", "new dice") + (" or more" if len(more) > len(fewer) else "")
    return f"{count}: {listed(dict.fromkeys(map(_die_text, more)), 'and', 4)}"


def changes_of(worst: Rewrite, best: Rewrite | None = None) -> tuple[Change, ...]:
    """A heading, the grave changes, and then the rest.

    `worst` and `best` are playings with the worst and the best of luck. Only what they share is told as certain.
    """
    best = best or worst
    combatants = filter(None, (_of_combatant(c, worst, best) for c in worst.old.combatants))
    found = [*_senseless(worst, best), *_of_battle(worst, best), *combatants]
    grave, mild = [c for c in found if c.grave], [c for c in found if not c.grave]
    changed, unchanged = _verdicts(worst)
    if best is not worst:
        in_best = set(chain(*_verdicts(best)))
        changed = [text for text in changed if text in in_best]
        unchanged = [text for text in unchanged if text in in_best]
    if changed and len(unchanged) > _FEW_UNCHANGED:
        unchanged = [f"{len(unchanged)} other rolls stand"]
    # An amendment that changes only numbers, such as damage, need not list the rolls that stay the same.
    if changed or not _numbers_change(worst):
        changed += unchanged
    lines = [
        *_first_few(grave),
        *_warnings(worst),
        *([Change(parts_text(changed))] if changed else []),
        *_first_few(mild),
    ]
    if worst.new_dice:
        lines.append(Change(_dice_text(worst.new_dice, best.new_dice)))
    return Change(_steps_text(worst)), *(lines or [Change("Nothing else comes of it")])


def _first_few(changes: list[Change]) -> list[Change]:
    more = len(changes) - MOST_PARTS
    return changes if more < 2 else [*changes[:MOST_PARTS], Change(f"and {more} more", changes[0].grave)]


def foreseen(rewrite: Callable[[Cup], Rewrite], draw: int) -> tuple[Change, ...]:
    """What an amendment would change. No die is rolled: it is played with the worst of luck, and with the best."""
    unlucky = _Extreme(False, draw)
    worst = rewrite(unlucky)
    return changes_of(worst, rewrite(_Extreme(True, draw)) if unlucky.guessed else None)
