"""Using an ability or an item."""

from collections.abc import Container
from typing import Literal, TypeVar

from msgspec.structs import replace

from encounters.model.abilities import Ability, Reserve
from encounters.model.battle import Battle
from encounters.model.combatant import Combatant
from encounters.model.errors import Refused
from encounters.model.events import Spent, Used, UsedUp
from encounters.model.holdings import NOTHING, Holdings
from encounters.model.terms import Frozen
from encounters.model.text import name_key
from encounters.rules.objections import able_to_act, within_reach
from encounters.rules.play import Play, Who


def change_left(play: Play, who: int, reserve: Reserve, by: int, cause: Literal["gm", "use", "renewal"]) -> None:
    """Spend some, or give some back up to the maximum."""
    c, most = play.battle.combatants[who], reserve.allowance.most
    left = c.left(reserve) + by
    if left < 0:
        raise Refused(f"{c.name} has {c.left(reserve) or 'no'} {reserve.name} left; refresh or spend -1 gives it back")
    play.record(Spent(who, reserve.name, min(most, left), most, cause))


def spend(play: Play, who: int, reserve: Reserve, amount: int | None) -> None:
    change_left(play, who, reserve, -1 if amount is None else -amount, "gm")


def refresh(play: Play, who: Who, name: str | None) -> None:
    def wanted(c: Combatant) -> list[Reserve]:
        return [r for r in c.block.reserves if name is None or name_key(r.name) == name_key(name)]

    def objection(c: Combatant) -> str | None:
        return None if wanted(c) else f"{c.name} has no {name or 'counter or ability with uses'}"

    for c in play.each(who.as_group_if_several(), objection):
        for reserve in wanted(c):
            if c.left(reserve) < reserve.allowance.most:
                change_left(play, c.id, reserve, reserve.allowance.most, "gm")


def renew(play: Play, c: Combatant, renewals: Container[str]) -> None:
    """Fill the uses and counters that come back at one of those `renewals`, such as `round`."""
    if not c.spent:
        return
    for reserve in c.block.reserves:
        if reserve.allowance.renews in renewals and c.left(reserve) < reserve.allowance.most:
            change_left(play, c.id, reserve, reserve.allowance.most, "renewal")


def refill(play: Play, c: Combatant) -> None:
    """Fill all its uses and counters, as a long rest does."""
    renew(play, c, {reserve.allowance.renews for reserve in c.block.reserves})


C = TypeVar("C", bound=Combatant)
_Source = Literal["own", "party", "loot"]


class Usable(Frozen, frozen=True):
    """One of a combatant's abilities or, if it is an `item`, what that item does."""

    ability: Ability
    item: bool = False


def _stores(battle: Battle, user: Combatant) -> dict[_Source, Holdings]:
    """Where an item may come from, the nearest first."""
    own: dict[_Source, Holdings] = {"own": user.belongings}
    return {**own, "party": battle.party, "loot": battle.loot} if user.side == "hero" else own


def items_to_hand(battle: Battle, user: Combatant) -> dict[str, int]:
    return sum(_stores(battle, user).values(), NOTHING).positive().items


def usables_of(battle: Battle, user: Combatant) -> list[Usable]:
    """Its abilities, the items that do something, and then any other that it holds."""
    entries = {name_key(entry.name): entry for entry in battle.opening.usables}
    standard = {name_key(entry.name): entry for entry in battle.opening.standard_usables if user.side == "hero"}
    held = [item for item in items_to_hand(battle, user) if name_key(item) not in entries]
    known = [replace(standard[name_key(item)], name=item) for item in held if name_key(item) in standard]
    plain = [Ability(name=item) for item in held if name_key(item) not in standard]
    items = (Usable(ability, item=True) for ability in (*entries.values(), *known, *plain))
    return [*map(Usable, user.block.abilities), *items]


def payments_for(user: Combatant, ability: Ability) -> list[tuple[Reserve, int]]:
    """What one use takes, and how much of each."""
    due = []
    if ability.uses:
        due.append((Reserve(ability.name, ability.uses), 1))
    if ability.cost:
        due.append((user.reserve(ability.cost.counter), ability.cost.amount))
    return due


def unless_able(battle: Battle, user: Combatant, usable: Usable) -> str | None:
    """Why it cannot be paid for. A foe brings its own items, which nobody counts."""
    name = usable.ability.name
    if usable.item and user.side == "hero" and not any(s.count(name) > 0 for s in _stores(battle, user).values()):
        return f"the party has no {name}; give adds one"
    for reserve, amount in payments_for(user, usable.ability):
        if user.left(reserve) < amount:
            lack = "has no use left" if reserve.name == name else f"costs {amount} {reserve.name}"
            return f"{name} {lack}, and {user.name} cannot pay; refresh fills it"
    return None


def pay_for(play: Play, who: int, usable: Usable) -> None:
    user = play.battle.combatants[who]
    if reason := unless_able(play.battle, user, usable):
        raise Refused(reason)
    for reserve, amount in payments_for(user, usable.ability):
        change_left(play, who, reserve, -amount, "use")
    if not usable.item:
        return
    for source, store in _stores(play.battle, user).items():
        if store.count(usable.ability.name) > 0:
            play.record(UsedUp(who, usable.ability.name, source))
            return


def told_of(user: Combatant, ability: Ability) -> Literal["name", "seen", "nothing"]:
    """What players learn of a use. A foe's abilities are the GM's secret, and a name may give a secret away."""
    if user.of_party and not any(condition.secret for condition in ability.conditions):
        return "name"
    has_visible_effect = (
        ability.hostile or ability.heal or ability.cure or any(not c.secret for c in ability.conditions)
    )
    return "seen" if has_visible_effect else "nothing"


def begin_use(play: Play[Battle[C]], who: int, usable: Usable, named: Who | None) -> list[C]:
    """Check the user and the targets, and pay. The result is the targets."""
    ability = usable.ability
    user = able_to_act(play, who)
    if named is None and ability.hostile:
        raise Refused(f"{ability.name} needs a target")
    targets = within_reach(play, named) if named else [user]
    play.record(Used(who, ability.name, tuple(target.id for target in targets), told_of(user, ability)))
    pay_for(play, who, usable)
    return targets


def use(play: Play, who: int, usable: Usable, named: Who | None) -> None:
    named = play.rules.before_use(play, who, usable.ability, named)
    targets = begin_use(play, who, usable, named)
    play.rules.perform(play, who, usable.ability, targets)
