"""Every row of every form opens, and whatever the screen saves passes `check`."""

from pathlib import Path
from random import Random

import pytest

from encounters.files.editing.forms import campaign_form, encounter_form, hero_form
from encounters.games import FOLDERS, game_named
from encounters.model import limits
from tests.support import SCALE
from tests.support.program import Gm, gmscreen, playing

ANSWERS = "3", "0", "-1", "1d6", "yes", "Bog Thing", "a: 1", "a, b, c", "[", "{}", "x" * (limits.NAME_LENGTH + 1), ""


def press(gm, keys):
    """The screen must be able to say what it would show after any key."""
    controller = gm.type(keys).navigator.controller
    controller.prompt(), controller.hints()
    sheet = controller.form.sheet().lines(80)
    assert all(sheet[index] for index in range(len(sheet)))


def add_entry(gm, row):
    """Answer with the form's own examples."""
    form, keyboard = row.field.form, gm.navigator.controller.keyboard
    answers = {**form.required, "name": f"Odd {form.noun}"}
    press(gm, "<enter>")
    for name in *form.required, *form.optional:
        if keyboard.mode:
            press(gm, f"{answers.get(name, '')}<enter>")
    assert keyboard.mode is None


def open_every_row(gm, chance, opened):
    """Go through the form that is showing, and every form below it. Rows are found from the form itself."""
    form = gm.navigator.controller.form
    here = form.place
    # Lists go first, since a value typed at random may make their entries a mistake.
    for row in sorted(form.rows(), key=lambda row: not row.field.form):
        kind = tuple(step for step in row.place if isinstance(step, str)), row.kind
        if kind in opened:
            continue
        opened.add(kind)
        form.select(row.place)
        assert form.row.place == row.place
        if row.kind == "new_list":
            press(gm, "<enter>Later<enter>ogre<enter>")
            press(gm, "<enter>")
        elif row.kind == "add":
            add_entry(gm, row)
        else:
            press(gm, "<enter>")
        if form.place != here:
            open_every_row(gm, chance, opened)
            press(gm, "<escape>")
        elif gm.navigator.controller.keyboard.mode:
            typed = "<down>" * chance.randrange(3) if row.field.choices else f"<ctrl+u>{chance.choice(ANSWERS)}"
            press(gm, f"{typed}<enter>")
            if gm.navigator.controller.keyboard.mode:
                press(gm, "<escape>")
        assert form.place == here


def paths_of(form, above=()):
    for field in form.fields:
        yield (*above, field.name)
        # A wave's foes have the form that other foes have.
        if field.form and not field.form.list_noun:
            yield from paths_of(field.form, (*above, field.name))


@pytest.mark.parametrize("seed", range(SCALE))
@pytest.mark.parametrize("game", FOLDERS)
@pytest.mark.parametrize("screen", ["party", "settings", "prepare", "prepare outside a campaign"])
def test_every_row_of_every_form_opens(screen, game, seed):
    in_campaign, fields = "outside" not in screen, game_named(game).fields
    if in_campaign:
        gmscreen("init", ".", "--game", game)
    gm, opened = Gm(), set()
    if screen == "party":
        gm.navigator.open_party()
        gm.type("<enter>")
        whole = hero_form(fields)
    elif screen == "settings":
        gm.navigator.open_party(settings=True)
        whole = campaign_form(fields)
    else:
        gm.navigator.prepare(None, game_named(game))
        gm.type("nogre<enter>")
        whole = encounter_form(fields, in_campaign)
    open_every_row(gm, Random(seed), opened)
    if "prepare" in screen and "later_forms" in fields.combatant:
        # The Ogre was refused a later Form, which only an antagonist has.
        gm.navigator.controller.add_foe({"use": "Wolf", "rank": "antagonist"})
        of_antagonist = set()
        open_every_row(gm.type("<enter>"), Random(seed), of_antagonist)
        opened |= of_antagonist
    assert {path for path, _ in opened} >= set(paths_of(whole))
    if "prepare" in screen:
        assert gm.type("SAll of it<enter>").navigator.controller.draft.path
    root = gm.navigator.folder.root
    gm.navigator.close()
    assert gmscreen("check", root).err == ""


def test_an_entry_with_no_questions_is_refused_once(campaign):
    gm = Gm()
    gm.navigator.prepare(None)
    form = gm.type("nogre<enter><enter>").navigator.controller.form
    form.select(("foes", 0, "later_forms"))
    keyboard = gm.type("<enter>").navigator.controller.keyboard
    assert "antagonist" in keyboard.message.text and keyboard.mode is None


def test_a_roster_is_not_saved_under_a_name_that_is_too_long(campaign):
    gm = playing("ford").type(f"<ctrl+s>{'x' * (limits.NAME_LENGTH + 1)}<enter>")
    assert "longer than 120" in gm.text and gmscreen("check", ".").err == ""
    assert "Saved as" in gm.type("<backspace><enter>").text and gmscreen("check", ".").err == ""


def test_a_roster_with_many_notes_is_saved_with_them_all(campaign):
    notes = [f"n{number} " + "word " * 100 + "end" for number in range(limits.TEXT_LENGTH // 500 + 1)]
    gm = playing("ford", *(f"note {note}" for note in notes)).type("<ctrl+s>Long<enter>")
    assert gmscreen("check", ".").err == ""
    assert gm.navigator.folder.read(Path("encounters/long.yaml")).notes.endswith(" ".join(notes))
