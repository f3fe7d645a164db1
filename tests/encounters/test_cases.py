"""Each book in fixtures/cases: an encounter, and scripts with what must come of them."""

import re
from pathlib import Path

import pytest
import yaml

from tests.support import FIXTURES
from tests.support.battles import part_like
from tests.support.program import gmscreen


def cases():
    for path in sorted((FIXTURES / "cases").glob("*.yaml")):
        book = yaml.safe_load(path.read_bytes())
        encounter = book["encounter"]
        if isinstance(encounter, str):
            encounter = yaml.safe_load((FIXTURES / encounter).read_bytes())
        for case in book["cases"]:
            yield pytest.param(encounter, case, id=f"{path.stem}: {case['name']}")


def sorted_conditions(shown):
    return {
        name: c | {"conditions": sorted(c["conditions"])} if isinstance(c, dict) and "conditions" in c else c
        for name, c in shown.items()
    }


@pytest.mark.parametrize(("encounter", "case"), list(cases()))
def test_case(encounter, case):
    encounter = {key: value for key, value in (encounter | case.get("with", {})).items() if value is not None}
    text = yaml.safe_dump(encounter, allow_unicode=True, sort_keys=False) + case.get("append", "")
    Path("encounter.yaml").write_text(text, encoding="utf-8")
    options = [] if "prints" in case else ["--json"]
    ran = gmscreen("run", "encounter.yaml", *options, stdin="\n".join(case.get("script", [])))
    if "refused" in case:
        assert (ran.status, ran.err.split(":")[0]) == (1, f"line {case['refused']}")
        assert case.get("says", "") in ran.err
    elif "bad_file" in case:
        assert (ran.status, bool(re.search(case["bad_file"], ran.err))) == (2, True), ran.err
    elif ran.status and case.get("or_refused"):
        assert case["says"] in ran.err
    elif "prints" in case:
        assert (ran.status, bool(re.search(case["prints"], ran.out))) == (0, True), ran.out
    else:
        assert (ran.status, ran.err) == (0, "")
        shown = sorted_conditions(ran.json | {c["name"]: c for c in ran.json["combatants"]})
        assert part_like(shown, case["expect"]) == sorted_conditions(case["expect"])
