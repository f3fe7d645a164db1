"""The files of fixtures/cases/import, against expected.yml.

That gives some fields of each file's last monster, with its abilities by name. Spaces and case are ignored, `~`
starts a pattern, and null means that the field is absent.
"""

import re

import pytest
import yaml

from tests.support import FIXTURES
from tests.support.importing import entries

CASES = FIXTURES / "cases" / "import"
EXPECTED = yaml.safe_load((CASES / "expected.yml").read_bytes())


def squeezed(value):
    return (",".join(map(squeezed, value)) if isinstance(value, list) else str(value)).lower().replace(" ", "")


def check(actual, expected):
    if isinstance(expected, dict):
        for field, value in expected.items():
            check(actual.get(field), value)
    elif expected is None:
        assert actual is None
    elif str(expected).startswith("~"):
        assert re.search(expected[1:], squeezed(actual))
    else:
        assert squeezed(actual) == squeezed(expected)


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name):
    monster = entries((CASES / name).read_text(encoding="utf-8"))[-1]
    by_name = {ability["name"]: ability for ability in monster.get("abilities", [])}
    check(monster | {"abilities": by_name}, EXPECTED[name])
