"""Worked cases, played through `gmscreen run`.

Each book in fixtures/cases holds an `encounter`, or the name of a fixture, and its `cases`. A case runs its `script`
on that encounter, which it may change first:

    with       keys that replace the encounter's own; null deletes one
    more_foes  foes that join the encounter's own
    append     lines that are added to the file as typed

It then asks for one of these:

    expect     part of the --json result, with combatants by name
    prints     a pattern in the plain output
    refused    the script line that must fail and change nothing; `says` is part of the message
    bad_file   a pattern in the message with which the file must be refused
"""

import re
from pathlib import Path

import pytest
import yaml

from tests.support import FIXTURES
from tests.support.battles import part_like
from tests.support.program import gmscreen

BOOKS = FIXTURES / "cases"
CHECKS = {"expect", "prints", "refused", "bad_file"}
OTHER_KEYS = {"name", "script", "with", "more_foes", "append", "says"}


def cases():
    for path in sorted(BOOKS.rglob("*.yaml")):
        book = yaml.safe_load(path.read_bytes())
        encounter = book["encounter"]
        if isinstance(encounter, str):
            encounter = yaml.safe_load((FIXTURES / encounter).read_bytes())
        title = path.relative_to(BOOKS).with_suffix("").as_posix()
        for case in book["cases"]:
            yield pytest.param(encounter, case, id=f"{title}: {case['name']}")


def write_encounter(encounter, case):
    changed = encounter | case.get("with", {})
    if "more_foes" in case:
        changed["foes"] = changed["foes"] + case["more_foes"]
    kept = {key: value for key, value in changed.items() if value is not None}
    text = yaml.safe_dump(kept, allow_unicode=True, sort_keys=False) + case.get("append", "")
    Path("encounter.yaml").write_text(text, encoding="utf-8")


def run(script, *options):
    return gmscreen("run", "encounter.yaml", "--seed", 1, *options, stdin="\n".join(script))


def sorted_conditions(shown):
    return {
        name: c | {"conditions": sorted(c["conditions"])} if isinstance(c, dict) and "conditions" in c else c
        for name, c in shown.items()
    }


@pytest.mark.parametrize(("encounter", "case"), list(cases()))
def test_case(encounter, case):
    (check,) = case.keys() - OTHER_KEYS
    assert check in CHECKS
    write_encounter(encounter, case)
    script = case.get("script", [])
    ran = run(script) if check == "prints" else run(script, "--json")
    if check == "refused":
        assert (ran.status, ran.err.split(":")[0]) == (1, f"line {case['refused']}")
        assert case.get("says", "") in ran.err
        assert ran.json == run(script[: case["refused"] - 1], "--json").json
    elif check == "bad_file":
        assert ran.status == 2
        assert re.search(case["bad_file"], ran.err), ran.err
    elif check == "prints":
        assert ran.status == 0
        assert re.search(case["prints"], ran.out), ran.out
    else:
        assert (ran.status, ran.err) == (0, "")
        shown = sorted_conditions(ran.json | {c["name"]: c for c in ran.json["combatants"]})
        assert part_like(shown, case["expect"]) == sorted_conditions(case["expect"])
