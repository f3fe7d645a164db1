"""Abilities in files, campaigns and forecasts. Their rules are in fixtures/cases."""

from pathlib import Path
from random import Random

import pytest

from encounters.campaign.folder import Folder
from encounters.campaign.start_battle import opening_for
from encounters.dice.source import Dice
from encounters.games.segments.odds.tactics import play_out
from encounters.model.events import Used
from tests.support.battles import ford, ford_file
from tests.support.campaigns import fight
from tests.support.program import gmscreen

MAGE = """foes:
  - name: Mage
    agility: 1
    endurance: 1
    magic: 3
    counters: {mana: 2}
    abilities:
      - {name: Glow}
      - %s
"""


@pytest.mark.parametrize(
    ("ability", "says"),
    [
        ("{name: Bolt, cost: 1 manna}", "mana"),
        ("{name: Bolt, condition: poisoned three}", "three"),
        ("{name: Bolt, condition: poisoned 3 damage=lots}", "lots"),
        ("{name: Bolt, uses: 1/fortnight}", "round"),
        ("{name: Bolt, attack: psychic}", "magic"),
        ("{name: Bolt, damage: 1d}", "damage"),
        ("{name: glow}", "glow"),
        ("{damage: 3}", "name"),
    ],
)
def test_a_bad_ability_is_refused_with_its_line(ability, says):
    Path("e.yaml").write_text(MAGE % ability, encoding="utf-8")
    ran = gmscreen("check", "e.yaml")
    assert (ran.status, "e.yaml:9: " in ran.out + ran.err, says in ran.out + ran.err) == (2, True, True), ran


def test_what_is_spent_or_lasting_carries_into_the_next_battle():
    gmscreen("init", ".")
    script = [
        *("use yeva mend", "use osric ward", "use mira heal", "spend mira venom"),
        *("mark mira cursed -1 lasting=yes", "mark mira prone", "end truce"),
    ]
    assert gmscreen("run", "old-mill", "--log", "logs/one.jsonl", stdin="\n".join(script)).err == ""
    after = gmscreen("run", "old-mill", "--json").json
    mira, osric, _, yeva = after["combatants"][:4]
    assert (mira["uses"], mira["conditions"]) == ({"Venom dart": 1}, ["cursed"])
    assert (osric["counters"], yeva["uses"]) == ({"mana": 3}, {"Mend": 2})
    assert after["party"]["items"]["Healing potion"] == 1


def test_a_campaign_can_extend_all_its_battles():
    gmscreen("init", ".")
    with Path("campaign.yaml").open("a", encoding="utf-8") as file:
        file.write("extended: yes\n")
    shown = gmscreen("run", "old-mill", "--json", stdin="stance attack\ngoto brawl\nnext").json
    assert (shown["round"], shown["outcome"]) == (2, None)


def test_the_forecast_uses_attacking_abilities_while_they_can_be_paid_for():
    abilities = [{"name": "Glow", "heal": 1}, {"name": "Bolt", "attack": "magic", "uses": 1}]
    mage = {"name": "Mage", "agility": 50, "endurance": 50, "magic": 3, "abilities": abilities}
    playing = play_out(ford(foes=[mage], stance="attack", extended=True).battle, Dice(Random(1)))
    assert playing.last_round > 1
    assert [event.name for event in playing.events if isinstance(event, Used)] == ["Bolt"]


def test_rolled_pools_and_counts_are_in_the_log():
    session = ford("add rat 2d4 agility=1d6 endurance=3d6", log="a.jsonl")
    rats = [(c.name, c.endurance) for c in session.battle.combatants if c.name.lower().startswith("rat")]
    shown = gmscreen("show", "a.jsonl", "--json").json["combatants"][-len(rats) :]
    assert 2 <= len(rats) <= 8
    assert [(c["name"], c["endurance"]) for c in shown] == rats
    assert len({endurance for _, endurance in rats}) > 1


def test_a_foe_never_uses_up_the_partys_item():
    potions = {"party": {"items": ["Potion"]}, "usables": [{"name": "Potion", "heal": 2}]}
    session = ford("hit chief 2", "use chief potion", **potions)
    assert (session.battle.combatants[4].agility, session.battle.party.items) == (2, {"Potion": 1})


def test_own_items_used_in_battles_that_were_open_at_once_are_all_gone(campaign):
    sheet = Path("campaign.yaml")
    sheet.write_text(sheet.read_text().replace("thief: yes", "items: [Torch x3]"))
    for name in "one", "two":
        fight(name, "use mira torch")
    for name in "one", "two":
        fight(name, "end truce")
    mira = opening_for(Folder(), Path("encounters/ford.YML"))[0].begin().combatants[0]
    assert mira.belongings.items == {"Torch": 1}


def test_a_forecast_rolls_the_foes_afresh_for_each_battle_of_an_encounter_and_never_of_a_log():
    rats = {"name": "Rat", "count": "1d3", "agility": 0, "endurance": 1, "brawl": -20}
    encounter = ford_file("rats.yaml", foes=[rats], stance="attack", segment="brawl")
    xp = gmscreen("odds", encounter, "-n", 600, "--seed", 1, "--json").json["heroes"][0]["xp"]
    assert 1.8 < xp["low"] < xp["high"] < 2.2
    gmscreen("run", encounter, "--log", "rats.jsonl", stdin="note x")
    assert "unrolled" not in Path("rats.jsonl").read_text(encoding="utf-8")
    xp = gmscreen("odds", "rats.jsonl", "-n", 50, "--json").json["heroes"][0]["xp"]
    assert xp["low"] == xp["high"]
