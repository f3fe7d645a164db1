"""The players' view keeps every secret, on every way out of the program."""

import os
import re
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from encounters.session.following import Follower
from encounters.session.log_reader import read_log
from encounters.views.players.view import Watcher, players_view
from tests.support import GMSCREEN
from tests.support.battles import LURKER, ford, saved
from tests.support.fifth import chapel
from tests.support.program import gmscreen
from tests.support.serving import serving
from tests.support.terminal import Terminal
from tui.web.server import MOST_FROM_ONE_ADDRESS

# Every secret word holds SECRET, and every secret number, and any total made with it, is 7xx or 8xx.
RATINGS = dict.fromkeys(("brawl", "missile", "magic", "evasion", "resistance", "maneuver", "bravery", "tier"), 750)
CURSE = "SECRETCURSE 2 -711 damage=1 secret=yes"
MASKED = {"name": "SECRET count", "alias": "Stranger", "counters": {"SECRETMANA": 790}}
ABILITIES = [
    {"name": "SECRET gaze", "text": "SECRET lore", "condition": CURSE, "uses": 780, "cost": "712 SECRETMANA"},
    {"name": "SECRET mend", "heal": 713, "uses": "714/round"},
    {"name": "SECRET ward", "condition": "warded 715 +716 heal=717"},
]
SECRETS = {
    "notes": "SECRET plan",
    "on_defeat": "SECRET fate",
    "foes": [
        {"name": "SECRET assassin", "hidden": True, "agility": 1, "endurance": 1},
        {
            "name": "Wyrm",
            "rank": "antagonist",
            "notes": "SECRET weakness",
            "agility": 840,
            "endurance": 850,
            "armor": 760,
            **RATINGS,
            "items": ["SECRET gem", "SECRET key", "777 ¤"],
            "later_forms": [{"title": "SECRET form", "endurance": 860}],
        },
        {
            **MASKED,
            "rank": "antagonist",
            "agility": 810,
            "endurance": 820,
            "magic": 1,
            "later_forms": [{"title": "SECRET shape", "endurance": 830}],
            "abilities": [*ABILITIES, {"name": "SECRET bolt", "attack": "magic", "damage": 1, "condition": CURSE}],
        },
    ],
}
# In both games the masked foe is e.
MASKED_PLAY = [
    *(
        "use e SECRETgaze mira",
        "hit e 718",
        "use e SECRETmend",
        "use e SECRETward",
        "spend e SECRETMANA 2",
        "refresh e",
    ),
    *("mark e SECRETROT 3 damage=719 secret=yes", "mark osric SECRETBOON +721 secret=yes", "hide e", "show e"),
    *("set e name SECRET baron", "mark e slowed", "unmark e slowed"),
]
PLAY = [
    *MASKED_PLAY,
    *("goto magic", "use e SECRETbolt osric = 6 1", "attack osric e = 1 6", "challenge mira brawl 3", "extend"),
    *("unmark osric SECRETBOON", "down e", "extend", "extend", "heal heroes 9", "remove e"),
    *("next", "sway mira leadership", "maneuver mira", "goto missiles", "attack mira wyrm", "steal mira wyrm = 4"),
    *("hit wyrm 730", "heal wyrm 720", "challenge wyrm brawl 740", "challenge mira brawl 740", "extend"),
    *("note SECRET note", "set mira notes SECRET curse", "roll 1d6+700 SECRET roll", "mark wyrm slowed -701"),
    *("mark c SECRETLY 1", "heal c 1", "prepare wyrm 702", "set wyrm armor 703", "set c name SECRET killer", "rest"),
    *('add "SECRET spy" agility=1 endurance=1 hidden=yes', "remove f", "set wyrm agility 704", "leave c", "end truce"),
]
FIFTH_SECRETS = {
    "notes": "SECRET plan",
    "foes": [
        {"name": "SECRET assassin", "hidden": True, "hp": 5},
        {"name": "Wyrm", "hp": 850, "ac": 760, "notes": "SECRET weakness", "items": ["SECRET gem"]},
        {
            **MASKED,
            "hp": 899,
            "ac": 761,
            "abilities": [
                *ABILITIES,
                {"name": "SECRET fang", "attack": 762, "damage": 1, "on_hit": {"save": "con 763", "condition": CURSE}},
                {
                    "name": "SECRET song",
                    "save": "wis 764",
                    "condition": "charmed save=wis:765 by=user ends=end of=user",
                },
                {"name": "SECRET spell", "condition": "SECRETHEX by=user save=wis:766 secret=yes"},
                {"name": "SECRET breath", "save": "dex 767", "damage": 2, "uses": "recharge 5"},
            ],
        },
    ],
}
FIFTH_PLAY = [
    *MASKED_PLAY,
    *("next", "attack e mira = 10 10", "use e SECRETsong mira", "use e SECRETspell osric", "use e SECRETbreath heroes"),
    *("heal e 720", "hit e 1", "save wyrm dex 770 730", *["next"] * 6, "set wyrm ac 703", "temp wyrm 704"),
    *("unmark osric SECRETBOON", "down e", "remove c", "end truce"),
]


def leaks(text):
    shown = re.sub(r"(?s)<(style|script)>.*?</\1>", "", text)
    return re.findall(r"(?i)secret|\b[78][0-9]{2}\b", shown)


def events_until(stream, words):
    raw = ""
    while not (words in raw and raw.endswith("\n\n")):
        line = stream.readline()
        assert line
        raw += line.decode()
    return raw


@pytest.mark.parametrize(
    ("battle", "secrets", "play"), [(ford, SECRETS, PLAY), (chapel, FIFTH_SECRETS, FIFTH_PLAY)], ids=["segments", "5e"]
)
def test_no_secret_reaches_any_player_output(battle, secrets, play):
    session = battle(log="a.jsonl", **secrets)
    with serving("a.jsonl") as served, Terminal([GMSCREEN, "watch", "a.jsonl"], (160, 90)) as term:
        stream = served.request("/events")
        outputs = [events_until(stream, "Wyrm")]
        for number, line in enumerate(play):
            session.do(line)
            session.do(f"give token{number}x")
            outputs += [
                events_until(stream, f"token{number}x"),
                served.request("/").read().decode(),
            ]
            term.wait_for(f"token{number}x")
            outputs += [term.text, gmscreen("show", "a.jsonl", "--players", "--json").out]
            outputs += [gmscreen(command, "a.jsonl", "--players").out for command in ("show", "report")]
        assert b"SECRET" not in term.raw
    outputs.append(gmscreen("report", "a.jsonl", "--players", "--format", "html").out)
    assert all("Wyrm" in output for output in outputs)
    assert "Stranger uses an ability" in outputs[-1]
    assert leaks("".join(outputs)) == []
    assert len(set(leaks(gmscreen("report", "a.jsonl").out))) > 10


def test_a_battle_with_hidden_foes_looks_exactly_like_one_without():
    lines = ["next = 3 3", "goto brawl", "attack foes mira = 6 1 1 6 1 6", "hit chief 3", "extend"]
    secret = ford("mark lurker ready", *lines, "note x", "add bandit hidden=yes", more_foes=[LURKER])
    plain = ford(*lines)
    assert players_view(secret.log, 8) == players_view(plain.log, 5)


def test_a_foe_total_cannot_be_worked_out_from_a_roll_and_its_damage():
    session = ford("goto brawl", "attack mira chief = 6 1", "attack chief mira = 4 2")
    log = [(told.text, told.working) for told in players_view(session.log, 3).log[1:]]
    assert log == [("Mira strikes Chief: a hit", "brawl 4+{6} = 10"), ("Chief strikes Mira: 3 damage", "")]


def test_foes_show_a_word_and_heroes_their_numbers():
    shown = gmscreen("show", saved("a.jsonl", "add wolf", "hit a,c 1", "hit d 2", "down e"), "--players", "--json").json
    assert shown["combatants"][0]["agility"] == 3
    assert [(c["word"], "agility" in c) for c in shown["combatants"][2:]] == [
        (word, False) for word in ("winded", "hurt", "down", "fresh")
    ]


def test_a_watcher_follows_undo_and_amend_and_recovers_from_a_bad_log():
    path = Path("a.jsonl")
    watcher = Watcher(Follower(path, Path("logs")))

    def agility():
        watcher.poll()
        return watcher.view.combatants[0].gauges[0].left if watcher.view else watcher.waiting

    assert "Waiting" in agility()
    session = ford(log=path)
    for line, left in ("hit mira 1", 3), ("hit mira 2", 1), ("amend 1 drop", 2), ("undo", 1), ("note x", 1):
        session.do(line)
        assert agility() == left
    session.do("hit mira 1")
    whole = path.read_bytes()
    for data, expected in (whole[:-30], 1), (whole, 0), (saved("b.jsonl", *["note x"] * 30).read_bytes(), 4):
        path.write_bytes(data)
        assert agility() == expected
    path.write_bytes(whole[:99])
    assert "cannot be read just now" in agility()
    path.write_bytes(whole)
    assert (agility(), watcher.poll()) == (0, False)


def test_with_no_log_it_moves_on_to_the_next_battle():
    watcher = Watcher(Follower(None, Path("logs")))
    for when, name in enumerate(["First", "Second"]):
        for path in saved(f"logs/{name}.jsonl", name=name), "logs":
            os.utime(path, (when, when))
        assert (watcher.poll(), watcher.view.name) == (True, read_log(Path(f"logs/{name}.jsonl")).header.opening.name)
    gmscreen("run", "barrow", "--practice", "--log", "logs/trial.jsonl")
    assert (watcher.poll(), watcher.view.name) == (False, "Second")


def test_the_page_keeps_names_as_text_and_offers_nothing_else():
    with serving(saved("a.jsonl", "set a name <img src=x>")) as served:
        assert served.address.hostname == "127.0.0.1"
        page = served.request("/")
        body = page.read().decode()
        assert "&lt;img src=x&gt;" in body and "<img" not in body and "http" not in body
        assert page.getheader("Content-Security-Policy").startswith("default-src 'none'")
        assert {served.request(path).status for path in ("/a.jsonl", "/../a.jsonl", "/page.js")} == {404}
        assert served.request("/", "POST").status == 501
        assert served.request("/", Host="elsewhere.example").status == 404


def test_connections_are_capped():
    with serving(saved("a.jsonl")) as served, ExitStack() as held:
        for _ in range(MOST_FROM_ONE_ADDRESS):
            assert held.enter_context(served.request("/events")).status == 200
        with socket.create_connection((served.address.hostname, served.address.port), timeout=10) as extra:
            assert extra.recv(12) == b"HTTP/1.0 503"


@pytest.mark.parametrize("options", [["--port", "1"], ["--host", "127.0.0.1"], ["--web", "--new-address"]])
def test_web_options_need_web(options):
    ran = gmscreen("watch", *options)
    assert ran.status == 2 and "with --web" in ran.err
