"""An edit changes only its own lines of a file that the GM wrote."""

import os
import sys
from copy import deepcopy
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from encounters.files.document import parse_document
from encounters.files.editing.data import Edit
from encounters.files.editing.rewriting import patch_between, patched, read_text, rewrite
from encounters.files.editing.splicing import edited
from encounters.model.errors import BadFile, Refused

AWKWARD = ["a: b", "x #1", "1,000", "[a]", "Zoë 🐉", "two\nlines", "- a", "*star", "it's", '"q"', "a (b", "-1", "é:"]
TEXTS = st.sampled_from(AWKWARD) | st.text("ab1 :#,'\"-[}&*!|>%@é🐉\\?", min_size=1, max_size=6).filter(str.strip)
FIELDS = st.sampled_from(["name", "brawl", "notes", "items", "abilities", "xp"])
VALUES = st.recursive(
    TEXTS.map(str.strip),
    lambda inner: (
        st.lists(inner.filter(lambda value: not isinstance(value, list)), min_size=1, max_size=3)
        | st.dictionaries(FIELDS, inner, min_size=1, max_size=3)
    ),
    max_leaves=8,
)


class Typist:
    """Writes data out in a mix of styles, and knows which place each line belongs to. Comments belong to none."""

    def __init__(self, chance):
        self.chance, self.lines = chance, []

    def line(self, place, text):
        if self.chance.random() < 0.3:
            self.lines.append((None, self.chance.choice(["", f"# note {len(self.lines)}"])))
        remark = f"  # about {len(self.lines)}" if self.chance.random() < 0.4 else ""
        self.lines.append((place, text + remark))

    def value(self, place, lead, data, indent):
        if isinstance(data, str) and "\n" in data:
            self.line(place, f"{lead} |-")
            self.lines += [(place, f"{' ' * (indent + 2)}{line}") for line in data.split("\n")]
        elif isinstance(data, str) or self.chance.random() < 0.3:
            style = self.chance.choice([None, '"'])
            flow = yaml.safe_dump([data], default_flow_style=True, default_style=style, allow_unicode=True, width=9999)
            self.line(place, f"{lead} {flow.strip()[1:-1]}" if "\n" not in flow.strip() else f"{lead} {quoted(data)}")
        elif lead.endswith("-") and isinstance(data, dict):
            self.block(place, data, indent + 2, f"{lead} ")
        else:
            self.line(place, lead)
            self.block(place, data, indent + self.chance.choice([0, 2] if isinstance(data, list) else [2, 4]))

    def block(self, place, data, indent, first=""):
        for step, part in data.items() if isinstance(data, dict) else enumerate(data):
            lead = (first or " " * indent) + ("-" if isinstance(data, list) else f"{step}:")
            self.value((*place, step), lead, part, indent)
            first = ""


def quoted(data):
    return yaml.safe_dump(data, default_flow_style=True, default_style='"', width=9999).strip()


def places(data, place=()):
    """Every place that holds something, and one more in each list and mapping."""
    if not isinstance(data, str):
        yield (*place, len(data) if isinstance(data, list) else "fresh"), False
        for step, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*place, step), len(data) > 1
            yield from places(part, (*place, step))


def by_hand(data, place, value):
    data = parent = deepcopy(data)
    for step in place[:-1]:
        parent = parent[step]
    if value is None:
        del parent[place[-1]]
    elif place[-1] == len(parent):
        parent.append(value)
    else:
        parent[place[-1]] = value
    return data


@given(st.dictionaries(FIELDS, VALUES, min_size=1, max_size=4), st.randoms(use_true_random=True), VALUES)
def test_an_edit_changes_only_its_own_lines(data, chance, value):
    typist, ending = Typist(chance), chance.choice(["\n", "\r\n"])
    typist.block((), data, 0)
    before = ending.join(text for _, text in typist.lines) + chance.choice([ending, ""])
    for place, removable in chance.choices(list(places(data)), k=4):
        new = None if removable and chance.random() < 0.4 else value
        if isinstance(place[-1], int) and isinstance(new, list):
            continue
        after = edited(before, [Edit(place, new)])
        assert yaml.load(after, yaml.BaseLoader) == by_hand(data, place, new)
        assert after.count("\n") == after.count(ending) or ending not in before
        own = own_lines(typist.lines, place, new)
        remaining = iter(after.splitlines())
        others = [text for number, (_, text) in enumerate(typist.lines) if number not in own]
        assert all(text in remaining for text in others), (before, after)
        patch = patch_between(before, after)
        assert (patched(before, [patch]), patched(after, [patch.reversed()])) == (after, before)


def own_lines(lines, place, new):
    """Those at or below the place or, if it has none, the one whose brackets hold it."""
    numbered = [(number, at) for number, (at, _) in enumerate(lines) if at]
    own = {number for number, at in numbered if at[: len(place)] == place}
    if not own:
        holders = [(number, at) for number, at in numbered if place[: len(at)] == at]
        return {n for n, at in holders if not any(other[: len(at)] == at and other != at for _, other in numbered)}
    # A dash passes to the next field when the field on its line goes.
    for number in list(own):
        if lines[number][1].lstrip().startswith("- ") and not isinstance(new, str):
            own |= {next((n for n, _ in numbered if n > number and n not in own), number)}
    return own


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("Brawl:   4   # strong\n", Edit(("brawl",), "5"), "Brawl:   5   # strong\n"),
        ("- {a: 1,  b: 2} # x\n", Edit((0, "c"), "3"), "- {a: 1,  b: 2, c: 3} # x\n"),
        ("- {a: 1, b: 2}\n", Edit((0, "a"), None), "- {b: 2}\n"),
        ("foes:  # none\nx: 1\n", Edit(("foes", 0), {"use": "Rat"}), "foes:  # none\n  - use: Rat\nx: 1\n"),
        ("a: [\n  x,  # one\n  y  # two\n]\n", Edit(("a", 2), "z"), "a: [\n  x,  # one\n  y,  # two\n  z\n]\n"),
        ("a:\n- x # 1\n- y # 2\n- z # 3\n", Edit(("a",), ["x", "z"]), "a:\n- x # 1\n- z # 3\n"),
        ("a: &k [x]\nb: *k\n", Edit(("b", 1), "y"), "a: &k [x]\nb: [x, y]\n"),
        ("a: &k {x: 1}\nb: {<<: *k}\n", Edit(("b", "x"), "2"), "a: &k {x: 1}\nb: {<<: *k, x: 2}\n"),
        ("notes: |  # why\n  one\n  two\nx: 1\n", Edit(("notes",), "new"), "notes: new  # why\nx: 1\n"),
        ("- >-  # why\n  one # text\n- x\n", Edit((0,), "new"), "- new  # why\n- x\n"),
        ("# nothing yet", Edit(("name",), "Ford"), "# nothing yet\nname: Ford\n"),
        ("armour:\xa01\n", Edit(("armor",), "2"), "armour:\xa02\n"),
    ],
)
def test_edits_keep_the_look_of_the_file(before, edit, after):
    assert edited(before, [edit]) == after


def test_an_edit_that_would_reach_another_entry_is_refused():
    with pytest.raises(Refused, match=r"tied to another part"):
        edited("- &m {x: 1}\n- {<<: *m}\n", [Edit((0, "x"), "2")])


@given(TEXTS.map(str.strip))
def test_any_text_reads_back_as_itself(text):
    after = edited("a: x\nb: [x]\n", [Edit(("a",), text), Edit(("b", 0), text)])
    _, alone, _, listed = parse_document(Path(), after).root.children
    assert (alone.text, listed.children[0].text, alone.cut_off) == (text, text, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_keeps_its_encoding(encoding):
    path = Path("a.yaml")
    path.write_bytes("a: é\r\n".encode(encoding))
    rewrite(path, read_text(path), "a: ü\r\n")
    assert path.read_bytes() == "a: ü\r\n".encode(encoding)


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_a_link_stays_a_link_and_a_private_file_private():
    Path("real.yaml").write_text("a: 1")
    Path("real.yaml").chmod(0o600)
    Path("a.yaml").symlink_to("real.yaml")
    rewrite(Path("a.yaml"), "a: 1", "a: 2")
    assert (Path("real.yaml").read_text(), Path("real.yaml").stat().st_mode & 0o777) == ("a: 2", 0o600)


def test_a_failed_write_or_a_changed_file_leaves_the_file_as_it_was(monkeypatch):
    path = Path("a.yaml")
    path.write_text("a: 1")
    with pytest.raises(BadFile, match="changed by another program"):
        rewrite(path, "a: 0", "a: 2")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadFile, match="No space left"):
        rewrite(path, "a: 1", "a: 2")
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("a.yaml", "a: 1")]
