"""Worked cases, through `gmscreen run --json`."""

import pytest
import yaml

from tests.support import FIXTURES
from tests.support.battles import LURKER, WYRM, ford_file, part_like
from tests.support.program import gmscreen

CASES = [case for name in ("rules", "more_rules") for case in yaml.safe_load((FIXTURES / f"{name}.yaml").read_bytes())]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    changes = dict(case.get("with", {}))
    for key in {"foes", "more_foes"} & changes.keys():
        changes[key] = [{"WYRM": WYRM, "LURKER": LURKER}[f] if isinstance(f, str) else f for f in changes[key]]
    script = "\n".join(case["script"])
    ran = gmscreen("run", ford_file("ford.yaml", **changes), "--json", "--seed", 1, stdin=script)
    if "refused" in case:
        assert (ran.status, ran.json["step"]) == (1, case["refused"] - 1)
        assert ran.err.startswith(f"line {case['refused']}: ")
        assert case["says"] in ran.err
    else:
        assert (ran.status, ran.err) == (0, "")
        shown = ran.json | {c["name"]: c for c in ran.json["combatants"]}
        assert part_like(shown, case["expect"]) == case["expect"]
