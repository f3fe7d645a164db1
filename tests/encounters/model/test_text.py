"""Names and words."""

from encounters.model.text import runs_of


def test_a_name_is_said_once_for_its_runs():
    names = ["Kobold 1", "Kobold 2", "Kobold 5", "Ogre", "Kobold 7"]
    assert runs_of(names) == ["Kobold 1-2, 5", "Ogre", "Kobold 7"]
