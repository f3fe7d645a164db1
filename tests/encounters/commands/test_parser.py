from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from encounters.model.errors import Refused
from encounters.views.gm.preview import preview
from tests.support.battles import VERBS, ford, state
from tests.support.commands import NAMES


@pytest.mark.parametrize(
    ("typed", "resolved"),
    [
        ("HIT bandit2 7", 'hit "Bandit 2" 7'),
        ('hit "BANDIT 2" 2D6 + 1', 'hit "Bandit 2" 2d6+1'),
        ("hit “bandit 2”, ch 1", 'hit "Bandit 2",Chief 1'),
        ("hit zoedarc 1", 'hit "Zoë d\'Arc" 1'),
        ("hit f 1", 'hit "Zoë d\'Arc" 1'),
        ("manoeuvre Heroes", "maneuver heroes"),
        ("goto BR", "goto brawl"),
        ("mark a Prone -1 2", "mark Mira Prone 2 -1"),
        ("roll 2d6 + 3 for luck = 1 2", "roll 2d6+3 for luck"),
        ("buy Lamp oil 5 ¤", "buy 5 Lamp oil"),
        ("roll d20 DC = 12 = 3", "roll d20 DC = 12 ="),
        ('add wolf notes="DC = 12"', 'add Wolf notes="DC = 12"'),
        ("roll 1d6 − 1", "roll 1d6-1"),
        ("roll 1d6 –1 luck", "roll 1d6-1 luck"),
        ("roll 1d4 x 10", "roll 1d4*10"),
        ("roll 1d4 ×10 xorns", "roll 1d4*10 xorns"),
        ("roll 1d4x1,000 ÷ 2 plus d6", "roll 1d4*1000/2+d6"),
        ("roll 1d20 vs DC=15", "roll 1d20 vs DC=15"),
        ('roll 1d20 "Stealth +5"', 'roll 1d20 "Stealth +5"'),
        ("hit a 1d4 x 2", "hit Mira 1d4*2"),
        ("mark a prone –1", "mark Mira prone -1"),
        ("add 3 wolf", "add Wolf 3"),
        ("add Rat x3 agility=1 endurance=1", "add Rat 3 agility=1 endurance=1"),
        ("add wolf x 3", "add Wolf 3"),
        ("note a = 5", "note a = 5"),
        ("add giant bat 2 Armour=1", 'add "Giant Bat" 2 armor=1'),
    ],
)
def test_commands_are_resolved(typed, resolved):
    assert ford('add "Zoë d\'Arc" agility=1 endurance=1').parse(typed).text == resolved


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("hti a 1", '"hit"'),
        ("hit band 1", "Bandit 1 or Bandit 2"),
        ("hit mirra 1", '"Mira"'),
        ("hit a b 1", "write a,b"),
        ("roll 2d1 fire + 3d1 cold", "part of the roll"),
        ("roll 1d20 Stealth +5", "part of the roll"),
        ("roll 1d20 5", "part of the roll"),
        ("roll 1d20 adv", "part of the roll"),
        ("roll 1d6 ^ 2", "part of the roll"),
        ("roll 2²", "not a number"),
        ("hit a 1d4=1", "space before the ="),
        ("mark a prone-1", "space before the modifier"),
        ("add Rat -2 agility=1 endurance=1", "no count"),
        ("add wolf side=foe ally=yes", "drop side=foe"),
        ("set a brawl +1", "a change or the new value"),
        ("set a xp -1", "only 0 XP"),
        ("hit z 1", "a Mira"),
        ("hit a", "hit WHO AMOUNT"),
        ("goto aftermath", "try distant"),
        ('hit "mira 1', "quote"),
        ("add Xorn", "agility=2 endurance=4"),
        ("set a endurence 3", '"endurance"'),
        ("react = 9 1", "t9"),
        ("note \x1b[2J", "U+001B"),
        ("note " + "x" * 60_000, "at most"),
        ("add wolf 2000", "at most 2,000"),
    ],
)
def test_a_refusal_says_what_would_work_and_changes_nothing(typed, advice):
    session = ford()
    with pytest.raises(Refused) as refusal:
        session.do(typed)
    assert advice in str(refusal.value)
    assert session.log.lines == []


@pytest.mark.parametrize("name", [*NAMES, "Heroes of old", "a=b", "#1", "star*", "???", 'The "Rat"'])
def test_any_name_survives_being_replayed(name):
    session = ford("note first", f"set c name {name}", "hit c 2", "amend 1 drop")
    assert state(session)[name]["endurance"] == 1


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("att", "attack"),
        ("hit mira,ba", "Bandit1"),
        ("challenge mira lead", "leadership"),
        ("mark a pr", "prone"),
        ("mark a sme", "smelly"),
        ("unmark b ", "smelly"),
        ("add dire", '"Dire Wolf"'),
        ("add wolf 2 hid", "hidden="),
        ("set a rank el", "elite"),
    ],
)
def test_completion(line, first):
    assert ford("mark b smelly").complete(line).candidates[0] == first


WORDS = [*VERBS, *NAMES, "a", "e", "foes", "b*", "*", ",", '"', "=", "_", "t9", "2", "-1", "2d6", "²", "9" * 5000]
WORDS += ["name", "side=hero", "agility=1", "endurance=", "money", "all", "drop", "#0", "x3", "¤", "items"]


@given(st.sampled_from(list(VERBS)), st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5))
def test_any_line_gives_a_step_or_a_refusal(verb, words):
    session, line = ford("goto brawl"), " ".join([verb, *words])
    assert session.complete(line).start <= len(line)
    with suppress(Refused):
        assert preview(session.parse(line), session) is not None
    with suppress(Refused):
        assert session.do(line) is session.log.lines[-1]


@pytest.mark.parametrize(("total", "face"), [(4, None), (5, 1), (10, 6), (11, None)])
def test_a_typed_total_is_one_that_the_die_can_make(total, face):
    session, line = ford(), f"challenge mira brawl 3 = t{total} 1"
    if face:
        assert session.do(line).faces[0].value == face
    else:
        with pytest.raises(Refused, match=f"totals 5 to 10, not {total}"):
            session.do(line)


def test_several_are_taken_in_roster_order_so_a_late_hero_comes_before_the_foes():
    step = ford("add Tam agility=1 endurance=9 side=hero").do("hit chief,tam,mira 1")
    assert [event.who for event in step.events if hasattr(event, "who")] == [0, 5, 4]
