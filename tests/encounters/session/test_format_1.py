"""A campaign that the first release wrote, with the results that it gave."""

import json
import shutil
from pathlib import Path

import pytest

from encounters.model import limits
from encounters.model.events import Aimed
from encounters.session.journal import Journal
from encounters.session.log_reader import read_log
from tests.support import FIXTURES
from tests.support.battles import part_like
from tests.support.campaigns import branch_off, fight, party, write_campaign
from tests.support.program import gmscreen

SOURCE = FIXTURES / "format-1-campaign"
EXPECTED = json.loads((SOURCE / "expected.json").read_bytes())
PAUSED = Path("logs/5-paused.jsonl")
BRANCH = "2027-01-02-the-bog-king-branch"


@pytest.fixture(autouse=True)
def old_campaign(own_folders):
    shutil.copytree(SOURCE, ".", dirs_exist_ok=True)


def is_as_it_was():
    now, then = party(), EXPECTED["party"]
    heroes = [part_like(hero, was) for hero, was in zip(now["heroes"], then["heroes"], strict=True)]
    return part_like(now, then) | {"heroes": heroes} == then


def version(path):
    return json.loads(path.read_bytes().splitlines()[0])["version"]


def test_it_gives_the_party_and_the_states_that_it_gave():
    assert is_as_it_was()
    assert party()["warnings"] == [
        f"{read_log(PAUSED).header.opening.name} (5-paused.jsonl) is still open; "
        "its changes to the party count once it ends."
    ]
    for name, states in EXPECTED["logs"].items():
        for state in states:
            shown = gmscreen("show", f"logs/{name}", "--at", state["step"], "--json").json
            shown["combatants"] = list(map(part_like, shown["combatants"], state["combatants"]))
            assert part_like(shown, state) == state


@pytest.mark.parametrize("tail", [b"", b'{"type":"st', b"\0\0\0"])
def test_reading_or_opening_a_log_changes_nothing(tail):
    PAUSED.write_bytes(PAUSED.read_bytes().rstrip() + (b"\n" + tail if tail else b""))
    before = {path: path.read_bytes() for path in Path("logs").glob("*.jsonl*")}
    for path in before:
        assert [gmscreen(command, path).status for command in ("show", "report", "check", "run")] == [0] * 4
        assert gmscreen("run", path, stdin="hit nobody 1").status == 1
    party()
    assert {path: path.read_bytes() for path in Path("logs").glob("*.jsonl*")} == before


@pytest.mark.parametrize("resave", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")])
def test_a_paused_battle_goes_on_in_todays_format_and_counts_last(resave):
    PAUSED.write_bytes(before := resave(PAUSED.read_bytes()))
    party("heal heroes 20")
    fight("5-paused", "redo", "amend 2 hit mira 2", "end truce")
    assert PAUSED.read_bytes().startswith(before.replace(b'"version":1', b'"version":3', 1))
    assert party()["entries"][-1]["log"] == PAUSED.name
    assert (party()["Mira"]["endurance"], party()["warnings"]) == (4, [])


def test_only_the_headers_own_version_is_raised():
    first, rest = PAUSED.read_bytes().split(b"\n", 1)
    header = json.loads(first)
    header["opening"]["party"]["items"]["version"] = 1
    PAUSED.write_bytes(json.dumps(header, sort_keys=True).encode() + b"\n" + rest)
    fight("5-paused", "note x")
    assert (version(PAUSED), read_log(PAUSED).header.opening.party.items["version"]) == (3, 1)


def test_at_every_sync_of_the_first_new_step_the_log_is_whole_and_never_misnames_its_format(monkeypatch):
    PAUSED.write_bytes(PAUSED.read_bytes() + b'{"type":"st')
    seen = []
    monkeypatch.setattr(
        "encounters.files.disk.sync", lambda _: seen.append((version(PAUSED), len(read_log(PAUSED).lines)))
    )
    fight("5-paused", "note x")
    assert list(dict.fromkeys(seen)) == [(1, 5), (3, 5), (3, 6)]


def test_a_note_in_any_old_log_moves_nothing():
    order = [entry["log"] for entry in party()["entries"]]
    for name in reversed(EXPECTED["logs"]):
        fight(name.removesuffix(".jsonl"), "note years later")
        assert (is_as_it_was(), [entry["log"] for entry in party()["entries"]]) == (True, order)


def test_a_note_does_not_put_one_old_adoption_over_another():
    data = Path(f"logs/{BRANCH}.jsonl").read_bytes()
    own = read_log(Path(f"logs/{BRANCH}.jsonl")).header.battle.encode()
    Path("logs/later.jsonl").write_bytes(data.replace(own, b"0").replace(b'"time":"2027', b'"time":"2028'))
    for name in BRANCH, "later", BRANCH:
        fight(name, "note x")
        assert party()["entries"][2]["log"] == "later.jsonl"


def test_a_new_branch_of_an_old_battle_takes_its_place():
    branch_off("2-king", "again")
    fight("again", "end truce", "adopt")
    assert party()["entries"][2]["log"] == "again.jsonl"


def test_a_first_line_past_todays_limit_still_counts(monkeypatch):
    monkeypatch.setattr(limits, "LOG_LINE_BYTES", 4_096)
    assert len(Path("logs/1-mill.jsonl").read_bytes().splitlines()[0]) > 4_096
    assert is_as_it_was()
    Journal.resume(PAUSED).close()


def test_old_battles_are_still_reckoned_pool_by_pool():
    # As if the rout had begun with Mira's endurance already down by 1, and so had not changed it.
    rout = Path("logs/3-rout.jsonl")
    first, rest = rout.read_bytes().split(b"\n", 1)
    header = json.loads(first)
    header["opening"]["entrants"][0]["harm"]["endurance"] = 1
    rout.write_bytes(json.dumps(header).encode() + b"\n" + rest)
    assert (party()["Mira"]["agility"], party()["Mira"]["endurance"]) == (0, 6)


def fought_in_format_1(*fights):
    """A campaign whose logs are as the first release wrote them, with no order but the clock's."""
    shutil.rmtree("logs")
    shutil.rmtree("encounters")
    write_campaign()
    for name, *lines in fights:
        if name:
            fight(name, *lines)
        else:
            party(*lines)
    for path in Path("logs").iterdir():
        header, *lines = map(json.loads, path.read_bytes().splitlines())
        records = [header | {"version": 1}, *lines]
        old = [{key: value for key, value in record.items() if key not in ("order", "place")} for record in records]
        path.write_text("".join(f"{json.dumps(record)}\n" for record in old))


def test_old_harm_stays_within_the_maximum_after_each_log():
    fought_in_format_1(
        ["a", "hit osric 2"], ["", "hit osric 2"], ["b", "end truce"], ["", "heal osric 2"], ["a", "end truce"]
    )
    assert party()["Osric"]["agility"] == 2


def test_an_old_defeat_still_takes_all_that_was_left_of_a_shared_purse():
    shared = ["a", "note x"], ["b", "note x"], ["a", "buy 10 Rope", "end truce"], ["b", "end defeat"]
    fought_in_format_1(["one", "give 10 ¤", "end truce"], *shared, ["one", "amend 1 drop"])
    assert party()["money"] == -10


def test_an_amendment_leaves_each_attack_the_dice_that_it_had():
    def attacks():
        (step,) = (step for step in read_log(log).history.steps if step.command == "attack foes")
        return {e.who: (e.target, e.roll.face, e.against.face) for e in step.events if isinstance(e, Aimed)}

    log = Path("old.jsonl")
    # Up to step 16, in which four foes attack. Bandit 1 is first, so the others' dice could all move up.
    log.write_bytes(b"".join((FIXTURES / "format-1.jsonl").read_bytes().splitlines(keepends=True)[:17]))
    before = attacks()
    assert gmscreen("run", log, stdin="insert 16 down bandit1").status == 0
    assert attacks() == {who: dice for who, dice in before.items() if who != 2}
    assert gmscreen("run", log, stdin="amend 16 drop").status == 0
    assert attacks() == before
