"""Spells in the bundled file, previews, forecast, secrets and ledger. Their rules have a book of cases."""

import subprocess
import sys
from pathlib import Path

import pytest

from encounters.games import game_of
from encounters.games.fifth_edition.model.events import Cast
from encounters.games.fifth_edition.odds.difficulty import Opposition
from encounters.games.fifth_edition.spells.spellbook import find_spell, spell_names
from encounters.view_models.formatting import percent
from encounters.views.gm.narration import narrate
from encounters.views.gm.preview import preview
from encounters.views.players.view import players_json, players_view
from tests.encounters.games.fifth_edition.test_odds import brute_force
from tests.support.campaigns import fight, party
from tests.support.fifth import chapel, chapel_file

HEROES = [{"name": "Mira", "hp": 7, "ac": 13}, {"name": "Osric", "hp": 900}]


def with_witch(*lines, heroes=HEROES, log=None, **spellcasting):
    witch = {"name": "Witch", "hp": 30, "spellcasting": {"dc": 13, **spellcasting}}
    return chapel(*lines, heroes=heroes, foes=[witch], log=log)


def target_for(spell):
    if spell.targets == "self":
        return ""
    return "dead" if spell.revive else "dying" if spell.stabilize else "osric"


def every_casting(spell):
    lines = [f'cast witch "{spell.name}" {target_for(form)} {option}' for option, form in spell.forms or [("", spell)]]
    lines.append(f'cast witch "{spell.name}" {"9" if spell.level else ""} {target_for(spell)}')
    return [*lines, f"{lines[-1]} again"] if spell.goes_on else lines


@pytest.mark.parametrize("level", range(10))
def test_every_bundled_spell_is_cast_and_told_in_every_form(level):
    heroes = [*HEROES, {"name": "Dead", "hp": 9}, {"name": "Dying", "hp": 9}]
    session = with_witch("set dead status dead", "down dying", heroes=heroes, level=17)
    spells = [find_spell(session.battle, name) for name in spell_names(session.battle).values()]
    assert len(spells) == 339
    for spell in (spell for spell in spells if spell.level == level):
        assert spell.text.endswith(".")
        for line in every_casting(spell):
            assert preview(session.parse(line), session)
            session.do(line)
            events = session.history.steps[-1].events
            assert isinstance(events[0], Cast)
            assert spell.name in narrate(events, session.battle)[0].text
            if not spell.goes_on:
                session.do("undo")
        while len(session.history.steps) > 2:
            session.do("undo")


def test_the_file_is_not_read_until_a_spell_is_needed():
    witch = {"name": "Witch", "hp": 9, "spellcasting": {"dc": 13, "slots": [1], "spells": ["Bane"]}}
    path = chapel_file("hut.yaml", more_foes=[witch])
    program = (
        "import sys; from tui.cli.program import main;"
        "sys.addaudithook(lambda what, given: what == 'open' and 'spells.yaml' in str(given[0]) and print('READ'));"
        "main()"
    )

    def output(script):
        command = [sys.executable, "-c", program, "run", str(path)]
        return subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=True).stdout

    assert "READ" not in output("next\nhit witch 1")
    assert "READ" in output("cast witch bane mira")


@pytest.mark.parametrize("spell", ["magic missile", "fire bolt", "inflict wounds", "ice knife", "test rays", "splash"])
def test_the_chance_to_drop_is_exact(spell):
    own = [
        {"name": "Test Rays", "level": 1, "attack": "ranged", "rays": 2, "damage": "1d2+2 fire"},
        {"name": "Splash", "level": 1, "attack": "ranged", "half": True, "damage": "1d8+7 acid"},
        {"name": "Ice Knife", "level": 1, "attack": "ranged", "damage": "1d3", "then": {"save": "dex", "damage": 5}},
    ]
    session = chapel(heroes=HEROES, foes=[{"name": "Witch", "hp": 30, "spellcasting": 13}], spells=own)
    line = f"cast witch {spell} mira"
    chance = sum(p for everyone, p in brute_force(session, line).items() if not everyone[0].hp)
    assert 0 < chance < 1
    assert f"{percent(float(chance))} to drop" in preview(session.parse(line), session)


def test_the_odds_know_that_a_spells_drain_leaves_a_maximum_of_1():
    wither = {"name": "Wither", "level": 1, "save": "con", "damage": "1d12 necrotic", "drain": True}
    witch = {"name": "Witch", "hp": 30, "spellcasting": 13}
    session, line = chapel("temp mira 3", heroes=HEROES, foes=[witch], spells=[wither]), "cast witch wither mira"
    chance = sum(p for everyone, p in brute_force(session, line).items() if not everyone[0].hp)
    assert 0 < chance < 1
    assert f"{percent(float(chance))} to drop" in preview(session.parse(line), session)


def test_the_preview_gives_the_slot_the_option_and_what_ends():
    session = with_witch("cast witch bless", slots=[1, 0, 1])
    said = preview(session.parse("cast witch spirit guardians osric"), session)
    assert "level 3 slot · Wis 13 save, 3d8 radiant or half · ends Bless · radiant; or type necrotic" in said


def test_the_forecast_counts_the_best_spell_that_can_be_paid_for():
    def threat(*lines):
        battle = with_witch(*lines, slots=[1], spells=["Fire Bolt", "Magic Missile"]).battle
        return Opposition(battle).threat_to(battle.combatants[1])

    fire_bolt = 0.75 * 5.5 + 0.05 * 11
    assert threat() == pytest.approx((fire_bolt, 3 * 3.5))
    assert threat("cast witch magic missile osric") == pytest.approx((fire_bolt, fire_bolt))


def test_the_gm_sees_the_slots_and_the_spell_held_and_players_see_neither():
    session = with_witch("cast witch moonbeam", "cast witch moonbeam osric again", slots=[4, 3], log="log.jsonl")
    battle = session.battle
    tags = [text for text, _ in game_of(battle).display.roster_row(battle, battle.combatants[2]).tags]
    assert tags == ["concentrating on Moonbeam (10)", "slots 4 2"]
    seen = str(players_json(players_view(session.log, 2)))
    assert "Witch casts a spell" in seen
    assert "Moonbeam" not in seen and "slots" not in seen


def test_a_minutes_concentration_runs_out():
    session = with_witch("cast witch bless", "next")
    while session.battle.combatants[2].conditions:
        session.do("next")
    assert session.battle.round in (10, 11)


def test_a_heros_slots_carry_between_battles_until_a_long_rest():
    hero = "{name: Osric, hp: 20, spellcasting: {dc: 15, slots: [2, 1]}}"
    Path("campaign.yaml").write_text(f"id: test\ngame: 5e\nheroes: [{hero}]\n")
    Path("encounters").mkdir()
    Path("encounters/ford.yaml").write_text("foes: [{name: Imp, hp: 99}]")
    fight("a", "cast osric shield", "end truce")
    assert fight("b", "cast osric misty step", "end truce", options=["--json"]).json["combatants"][0]["slots"] == [1, 0]
    assert party("rest short", "cast osric cure wounds")["Osric"]["slots"] == [0, 0]
    assert party("rest long")["Osric"]["slots"] == [2, 1]


@pytest.mark.parametrize(("spell", "terms"), [("shield", "+5 AC until their next turn"), ("test ward", "absorb")])
def test_a_preview_says_once_what_a_reaction_does(spell, terms):
    ward = {"name": "Test Ward", "level": 1, "interrupt": "absorb"}
    session = chapel(more_foes=[{"name": "Witch", "hp": 9, "spellcasting": 13}], spells=[ward])
    assert preview(session.parse(f"cast witch {spell}"), session).endswith(f" · {terms}")
