"""One notation for goods, on every route."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from encounters.model.errors import Refused
from encounters.model.holdings import Holdings
from tests.support.battles import ford
from tests.support.program import gmscreen

FORMS = {
    **dict.fromkeys(("20 ¤", "¤20", "20¤", "20 money", "Money 20", "money 20 ¤", "10 ¤ x2", "20d1 ¤"), Holdings(20)),
    **dict.fromkeys(("2d1 × 10 ¤", "“20 ¤”", "+20 ¤", "20.00 ¤", "25 − 5 ¤", "２０ ¤"), Holdings(20)),
    **dict.fromkeys(("2,500 ¤", "2 500 ¤", "2\u202f500 money", "2'500 ¤"), Holdings(2500)),
    **dict.fromkeys(("3 supplies", "Supplies 3", "supplies x3", "3d1 supplies"), Holdings(0, 3)),
    **dict.fromkeys(("Arrow x10", "Arrow ×10", "Arrow x 10", "10 Arrow", "10x Arrow"), Holdings(items={"Arrow": 10})),
    **dict.fromkeys(("10 x Arrow", "“Arrow” x10", "Arrow x10d1", "9d1 + 1 Arrow"), Holdings(items={"Arrow": 10})),
    **{
        name: Holdings(items={name: 1})
        for name in ("10 ft pole", "Sword +1", "Blood money", "Ring (silver, 20 ¤)", "1st edition", "Axe of Xerxes")
    },
    "“Healing potion”": Holdings(items={"Healing potion": 1}),
    "7 League Boots x1": Holdings(items={"7 League Boots": 1}),
}


@pytest.mark.parametrize("text", FORMS)
def test_goods_read_the_same_everywhere(text):
    meant = FORMS[text]
    clerk = {"name": "Clerk", "agility": 1, "endurance": 1, "items": [text, "nothing", "Ink"]}
    assert ford("finish = 1", foes=[clerk]).battle.loot == meant
    assert ford("steal mira clerk = 1", foes=[clerk]).battle.loot == meant
    assert ford(f"set chief items nothing, {text}, Ink", "steal mira chief = 2").battle.loot == meant
    assert ford(party={"items": [text]}).battle.party == meant
    assert ford("note x", f"give {text}", "amend 1 drop").battle.loot == meant
    assert not ford("note x", f"lose {text}", "amend 1 drop", party={"items": [text]}).battle.party
    if not meant.money:
        assert ford("note x", f"buy 40 ¤ {text}", "amend 1 drop", party={"money": 40}).battle.party == meant
        assert ford("note x", f"sell {text} for 7", "amend 1 drop", party={"items": [text]}).battle.party == Holdings(7)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("give 20", "of what"),
        ("give money", "needs an amount"),
        ("give -5 ¤", "under 0"),
        ("give 1.000 ¤", "not a number"),
        ("give 3 Torch x2", "two counts"),
        ("give 3 +1 Arrows", "a sum or a name"),
        ("give 10 ¤, Rope x2", "several things"),
        ("give 10 ¤ Rope", "one at a time"),
        ("give 0 Torch", "count from 1"),
        ("give nothing", "that is nothing"),
        ("buy 1 500 Horse", "500 Horse for 1 or Horse for 1500"),
        ("buy 3 Torch 5", "could be"),
        ("buy 5 +1 Sword", "could be"),
        ("buy Horse", "give a price"),
        ("lose heal", "could be Healing potion or Healing salve"),
        ("lose 3 potion", "only 2"),
        ("sell 3 Lamp", "unknown item"),
    ],
)
def test_what_could_mean_two_things_is_refused(line, says):
    with pytest.raises(Refused, match=says):
        ford(line, party={"money": 2000, "items": ["Healing potion x2", "Healing salve"]})


@pytest.mark.parametrize(
    ("line", "money", "items"),
    [
        ("buy 1 000 Horse", 1000, {"Horse": 1}),
        ("buy 1,000 Horse", 1000, {"Horse": 1}),
        ("buy 2 x 5 Horse", 1990, {"Horse": 1}),
        ("buy 3 Lamp 5 ¤", 1995, {"Lamp": 3}),
        ("buy 500 Nail for 1", 1999, {"Nail": 500}),
        ('buy 5 "+1 Sword"', 1995, {"+1 Sword": 1}),
        ("buy 2d6 Lamp = 3 4", 1993, {"Lamp": 1}),
        ("buy 5 torches", 1995, {"Torch": 4}),
        ("buy 5 rope l", 1995, {"Rope ladder": 2}),
        ("buy 5 Rope", 1995, {"Rope": 1}),
        ("lose 2 torches", 2000, {"Torch": 1}),
        ("lose lad", 2000, {"Rope ladder": 0}),
        ("sell 1 2 tor", 2001, {"Torch": 1}),
    ],
)
def test_prices_counts_and_the_starts_of_names(line, money, items):
    party = ford(
        "note x", line, "amend 1 drop", party={"money": 2000, "items": ["Torch x3", "Rope ladder"]}
    ).battle.party
    assert (party.money, party.items) == (
        money,
        {k: v for k, v in ({"Torch": 3, "Rope ladder": 1} | items).items() if v},
    )


@given(st.text("healig ptoTr", min_size=1, max_size=6).filter(str.strip))
def test_the_match_on_show_is_what_is_lost(typed):
    session = ford(party={"items": ["Healing potion", "Torch", "Iron pot"]})
    offers = session.complete(f"lose {typed}").candidates
    try:
        goods = session.parse(f"lose {typed}").values[0]
    except Refused:
        assert len(offers) > 1
    else:
        assert offers[:1] in ([], [goods.name])


def test_dice_in_goods_are_rolled_when_they_are_gained():
    assert ford("give 2d6 ¤ = 3 4", "give Arrow x1d4 = 2").battle.loot == Holdings(7, 0, {"Arrow": 2})
    assert ford("give Key = lock").battle.loot.items == {"Key = lock": 1}


def test_a_table_entry_of_nothing_leaves_the_thief_another_try():
    session = ford("set chief items nothing, Map, Axe", "steal mira chief = 1", "steal mira chief = 2")
    assert session.battle.loot.items == {"Map": 1}


def test_dice_in_a_campaigns_start_come_out_the_same_at_every_reading():
    Path("campaign.yaml").write_text("party: {money: 9d999}\nheroes: [{name: Ann, agility: 1, endurance: 1}]")
    assert gmscreen("party", "--json").json["money"] == gmscreen("party", "--json").json["money"] > 9
