"""Templates for Markdown and for pages, in which a user's text stays text."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from encounters.model.text import counted, printable

# Whatever Markdown, or a notes app's dialect of it, could read as markup or turn into a link.
# Naming every such character first lets the search skip the others, which is several times quicker.
_MARKUP = re.compile(
    r"""[-+=.)%:\\`*_\[\]<>#|~&$^@{}] (?:
        (?<![-+=.)%:])        # most are markup anywhere
      | (?<=^[-+=])           # a list, or a heading's underline
      | (?<=[0-9][.)])(?=[ ]) # a numbered list
      | (?<===|%%)            # a highlight, or a comment
      | (?<=:)(?=\S)          # a link, or an emoji
      | (?<=www\.)
    )""",
    re.VERBOSE,
)
_RIGHT_TO_LEFT = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}+(?:[-'’\" \u200c\u200d]{_RIGHT_TO_LEFT}+)*")


class _Verbatim(str):
    """Markdown that needs no escaping."""


def _readable(text: str) -> str:
    """One line of text, in which a left-to-right mark keeps a Hebrew or Arabic name from drawing in what follows it."""
    text = printable(text)
    return text if text.isascii() else _RIGHT_TO_LEFT_WORDS.sub("\\g<0>\u200e", text)


def _markdown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, _Verbatim):
        return _MARKUP.sub(lambda found: "\\" + found[0], _readable(value))
    return value


def _code(text: str) -> _Verbatim:
    return _Verbatim(f"`{_readable(text).replace('`', '')}`")


def environment(folder: Path, html: bool = True) -> Environment:
    """Templates in which every value stays text."""
    templates = Environment(
        loader=FileSystemLoader(folder),
        autoescape=html,
        finalize=(lambda value: _readable(value) if type(value) is str else value) if html else _markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"code": _code, "counted": counted}
    return templates
