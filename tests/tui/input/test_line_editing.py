"""The editing keys of a line being typed."""

import pytest

from tests.support.program import keys_in
from tui.input.editor import Editor


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("<backspace>", "hit a,bad|it 12"),
        ("<delete>", "hit a,badg|t 12"),
        ("<ctrl+d>", "hit a,badg|t 12"),
        ("<ctrl+w>", "hit a,|it 12"),
        ("<alt+d>", "hit a,badg| 12"),
        ("<ctrl+u>", "|it 12"),
        ("<ctrl+k>", "hit a,badg|"),
        ("<ctrl+b>x ", "hit a,badx |git 12"),
        ("<ctrl+f>", "hit a,badgi|t 12"),
        ("<alt+left><alt+left>", "hit |a,badgit 12"),
        ("<ctrl+right><ctrl+right>", "hit a,badgit 12|"),
        ("<home><left><backspace>", "|hit a,badgit 12"),
        ("<end><right><delete>", "hit a,badgit 12|"),
    ],
)
def test_each_key_from_the_middle_of_a_word(keys, left):
    editor = Editor("hit a,badgit 12")
    editor.cursor = len("hit a,badg")
    assert all(editor.press(key) for key in keys_in(keys))
    assert f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}" == left
