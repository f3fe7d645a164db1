"""The chronicle as Markdown or as one self-contained page, and the reports that a key writes."""

from pathlib import Path
from typing import Literal

from encounters.campaign.folder import Folder, date_and_tag, slug
from encounters.library.files import make_folder_for
from encounters.session.log_reader import Log
from encounters.views.reports.chronicle import Chronicle, chronicle_of
from encounters.views.reports.recap import recap_of
from encounters.views.reports.rendering import render, save, signed
from encounters.views.reports.templating import environment

_FOLDER = "recaps"


def render_chronicle(chronicle: Chronicle, kind: Literal["md", "html"]) -> str:
    template = environment(Path(__file__).parent / "templates", kind == "html").get_template(f"chronicle.{kind}.j2")
    heroes = [(hero, hero.figures) for hero in chronicle.heroes.values()]
    return signed(template.render(chronicle=chronicle, columns=chronicle.columns, heroes=heroes))


def _save_both(folder: Folder, stem: str, gm: str, players_stem: str, players: str) -> tuple[Path, Path]:
    """Markdown for the GM's notes, and a page to send to the players."""
    paths = folder.root / _FOLDER / f"{stem}.md", folder.root / _FOLDER / f"{players_stem}-players.html"
    make_folder_for(paths[0])
    for path, text in zip(paths, (gm, players), strict=True):
        save(path, text)
    return paths


def write_chronicles(folder: Folder) -> tuple[Path, Path]:
    ledger = folder.ledger()
    gm = render_chronicle(chronicle_of(ledger, for_players=False), "md")
    players = render_chronicle(chronicle_of(ledger, for_players=True), "html")
    return _save_both(folder, "chronicle", gm, "chronicle", players)


def write_recaps(folder: Folder, log: Log) -> tuple[Path, Path]:
    """Each is named by its own title, since the GM's may give the plot away."""
    gm, players = recap_of(log, for_players=False), recap_of(log, for_players=True)
    lead = (date_and_tag(log.path) or f"{gm.started:%Y-%m-%d}-{slug(log.header.battle)[:6]}") + "-"
    return _save_both(
        folder, lead + slug(gm.name), render(gm, "md"), lead + slug(players.name), render(players, "html")
    )
