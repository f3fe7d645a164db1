"""Copied text made clean to show, and plain to read."""

import re

from encounters.model.text import printable

_INVISIBLE = dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNSEEN = str.maketrans(_INVISIBLE | _LIGATURES)
_SIGNS = str.maketrans(
    {**dict.fromkeys("−–‐‑‒", "-"), "—": "--", "’": "'", "＋": "+", "⁄": "/", "½": "1/2", "¼": "1/4", "⅛": "1/8"}
)
_LINK = re.compile(r"\[\[(?:[^][|\n]{0,200}\|)?([^][|\n]{1,200})\]\]|\[([^][\n]{1,200})\]\([^()\s]{1,500}\)")
# A star after a word is a footnote's.
_STARRED = re.compile(r"(?<![^\W_])(\*{1,3})([^\s*][^*\n]*+)(?<!\s)\1")
_UNDERSCORED = re.compile(r"(?<![^\W_])(_{1,3})([^\s_][^_\n]*+)(?<!\s)\1")
_BREAK = re.compile(r"(?i)<br ?/?>")
_TAG = re.compile(r"</?(?:i|b|em|strong|p|span)>")
_FULL_STOP = re.compile(r"(?<!\bft)(?<!\bft )[.!?](?: |$)|\n|(?<=\bft)\. (?=(?:if|the|each|on a|it|a|any|until) )")


def clean(text: str) -> str:
    """Text with its line breaks, single spaces, and nothing that could act on a terminal."""
    if not text.isascii():
        text = text.translate(_UNSEEN)
    if text.isprintable():
        return " ".join(text.split())
    lines = (printable(" ".join(line.split())) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def without_markup(text: str) -> str:
    """Markdown's emphasis and links as their words."""
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2], text)
    for mark, emphasis in ("*", _STARRED), ("_", _UNDERSCORED):
        if mark in text:
            # Emphasis may lie inside emphasis.
            text = emphasis.sub(r"\2", emphasis.sub(r"\2", text))
    return _BREAK.sub("\n", text) if "<" in text else text


def plain(text: str) -> str:
    """Clean text in lower case, with one spelling of each sign."""
    if not text.isascii():
        text = text.translate(_SIGNS)
    text = text.lower().replace("*", "").replace("_", "")
    return _TAG.sub("", text) if "<" in text else text


def sentences(text: str) -> list[str]:
    """The sentences of plain text, without their stops."""
    return [sentence.strip() for sentence in _FULL_STOP.split(text) if sentence.strip()]
