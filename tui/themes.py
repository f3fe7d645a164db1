"""The colours behind app.tcss."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme


def _ansi_theme(name: str, dim: str) -> Theme:
    """The terminal's own sixteen colours."""
    stock = BUILTIN_THEMES[name]
    ours = {"dim": dim, "edge": "ansi_bright_black", "boost-solid": "ansi_default"}
    primary = "ansi_cyan" if stock.dark else "ansi_blue"
    return replace(stock, primary=primary, accent="ansi_magenta", variables=stock.variables | ours)


PALETTES = (
    Theme(
        "gmscreen-dark",
        primary="#82b8f0",
        secondary="#56c2d6",
        accent="#d9a6ff",
        success="#79cf8c",
        warning="#ebc062",
        error="#ff7f75",
        foreground="#dfe1e6",
        background="#15171c",
        variables={"dim": "#9097a4", "edge": "#5a6170", "boost-solid": "#2a2f3a"},
    ),
    Theme(
        "gmscreen-light",
        primary="#1a56a0",
        secondary="#08738a",
        accent="#7b2fb0",
        success="#1c7038",
        warning="#875500",
        error="#b3221a",
        foreground="#22252b",
        background="#fbfaf6",
        dark=False,
        variables={"dim": "#646a75", "edge": "#989da6", "boost-solid": "#e6e4dc"},
    ),
    _ansi_theme("ansi-dark", "ansi_white"),
    _ansi_theme("ansi-light", "ansi_bright_black"),
)
