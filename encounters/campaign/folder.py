"""The folder that a GM plays from: a campaign or, outside one, the user's data folder."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from itertools import chain
from pathlib import Path
from uuid import uuid4

from msgspec import Struct

from encounters.campaign.bestiary_cache import BestiaryCache
from encounters.campaign.ledger import Ledger, tally
from encounters.campaign.locking import recover
from encounters.campaign.log_selection import latest_copies, replaced
from encounters.files import values
from encounters.files.bestiary import Bestiary, Blocks
from encounters.files.disk import (
    YAML_SUFFIXES,
    file_names,
    is_device_name,
    lies_in,
    path_within,
    unused,
    yaml_files,
    yaml_named,
)
from encounters.files.document import Document, read_document
from encounters.files.encounter_file import read_campaign, read_encounter, read_title
from encounters.files.game_fields import AnyFields
from encounters.game import Game
from encounters.games import DEFAULT_GAME, FOLDERS, examples_of, game_named
from encounters.model import limits
from encounters.model.battle import Opening
from encounters.model.errors import BadFile, listed, quoted, unknown
from encounters.model.text import name_key
from encounters.session.format import SUFFIX, new_header
from encounters.session.log_reader import LOGS, LogSummary, Scan, encoded, log_files, scan
from encounters.session.places import data_folder

_NO_CAMPAIGN = "there is no campaign.yaml in or above this folder; gmscreen init DIR starts a campaign"
# The random part of a log's name, which follows its date.
_TAG = re.compile(r"(?<=^[0-9-]{10})-[0-9a-f]{6}(?=-)")


def slug(name: str) -> str:
    """A name that is safe as a file's on any system."""
    words = "-".join(re.findall(r"[^\W_]+", name.lower()))[:48].strip("-") or "battle"
    return f"{words}-1" if is_device_name(words) else words


def date_and_tag(log: Path) -> str:
    """How a log's name begins, if the program chose it."""
    found = _TAG.search(log.name)
    return log.name[: found.end()] if found else ""


def example_encounters(games: Iterable[str] = FOLDERS) -> list[Path]:
    return [path for game in games for path in yaml_files(examples_of(game) / "encounters")]


def recordings() -> list[Path]:
    return [path for game in FOLDERS for path in sorted(examples_of(game).glob(f"logs/[!.]*{SUFFIX}"))]


def is_bundled(path: Path) -> bool:
    """Whether a file is one of the examples that come with a game."""
    return any(lies_in(path, examples_of(game)) for game in FOLDERS)


class Campaign(Struct, frozen=True):
    """What campaign.yaml says."""

    id: str
    start: Opening


def game_written(document: Document) -> str | None:
    """The game that a file says it is for, if it says."""
    named = document.pairs(document.root, "the file").get("game") if document.root.mapping else None
    return document.scalar(named[1], "game", values.OneOf(*FOLDERS)) if named else None


def _campaign_files(here: Path) -> list[Path]:
    """The campaign.yaml of a folder or, as git finds a repository, of the nearest above it that has one."""
    for depth, parent in enumerate([here, *here.resolve().parents]):
        # A relative path stays relative, which keeps messages short.
        folder = Path(os.path.relpath(parent)) if depth and not here.is_absolute() else parent
        if found := yaml_named(folder, "campaign"):
            return found
    return []


def _broken_links(folder: Path) -> list[str]:
    """A warning for each link to a folder that is gone. A broken link to a file is an error when that is read."""
    paths = [Path(name) for name in (str(folder), *file_names(folder)) if not name.endswith((*YAML_SUFFIXES, SUFFIX))]
    # Path.exists would raise for a folder that may not be looked into.
    broken = [path for path in paths if os.path.islink(path) and not os.path.exists(path)]  # noqa: PTH110, PTH114
    return [f"{path} is a link to {path.readlink()}, which cannot be found; its files are left out." for path in broken]


class Folder:
    """A campaign, or the data folder, which has the same layout without campaign.yaml."""

    def __init__(self, here: Path = Path()) -> None:
        found = _campaign_files(here)
        if len(found) > 1:
            raise BadFile(f"{found[0]} and {found[1]} are both here; keep one")
        self.campaign_file = found[0] if found else None
        self.root = found[0].parent if found else data_folder()
        self.logs = self.root / LOGS
        self.encounters = self.root / "encounters"
        self._bestiaries: dict[str, Bestiary] = {}
        self.refresh()

    @classmethod
    def around(cls, path: Path) -> "Folder":
        """The campaign that a file lies in, or else the usual folder."""
        return cls(path.parent if _campaign_files(path.parent) else Path())

    def refresh(self) -> None:
        """Forget what was read, since the GM may have edited it."""
        if self.campaign_file:
            recover(self.campaign_file)
        self._bestiaries = {}
        for name in "campaign", "_campaign_document":
            # This is where a cached_property keeps its value.
            vars(self).pop(name, None)

    @cached_property
    def _campaign_document(self) -> Document | None:
        return read_document(self.campaign_file) if self.campaign_file else None

    @property
    def _game_name(self) -> str:
        document = self._campaign_document
        return (document and game_written(document)) or DEFAULT_GAME

    @property
    def game(self) -> Game:
        """The campaign's game, which is also that of any file here that names none."""
        return game_named(self._game_name)

    def game_of(self, document: Document) -> Game:
        if written := game_written(document):
            return game_named(written)
        return game_named(DEFAULT_GAME) if is_bundled(document.path) else self.game

    def party_file(self) -> Path:
        """The campaign.yaml, for work that needs there to be one."""
        if not self.campaign_file:
            raise BadFile(_NO_CAMPAIGN)
        return self.campaign_file

    def bestiary_files(self) -> list[Path]:
        return [*yaml_named(self.root, "bestiary"), *yaml_files(self.root / "bestiary")]

    def broken_links(self) -> list[str]:
        folders = self.root / "bestiary", self.encounters, self.logs
        return [warning for folder in folders for warning in _broken_links(folder)]

    @contextmanager
    def _naming_broken_links(self) -> Iterator[None]:
        """Add the bestiary's broken links to an error, since they may be why a foe is unknown."""
        try:
            yield
        except BadFile as error:
            if warnings := _broken_links(self.root / "bestiary"):
                raise BadFile(f"{error} ({' '.join(warnings)})") from None
            raise

    def bestiary(self, game: Game) -> Bestiary:
        # Two threads may ask at once, and must be given the same one.
        return self._bestiaries.get(game.name) or self._bestiaries.setdefault(game.name, Bestiary(game.fields, self))

    def is_in_bestiary(self, path: Path) -> bool:
        """Whether a file, which need not exist yet, is one of this folder's bestiary."""
        beside = path.stem.lower() == "bestiary" and path.parent.resolve() == self.root.resolve()
        return path.suffix.lower() in YAML_SUFFIXES and (beside or lies_in(path, self.root / "bestiary"))

    def bestiary_cache(self, game: AnyFields) -> BestiaryCache:
        return BestiaryCache(self.root, game, self._game_name)

    def foes_by_file(self, game: AnyFields) -> list[Blocks]:
        bundled = examples_of(game.opening_type.game) / "bestiary.yaml"

        def is_of_game(file: Document) -> bool:
            return file.path == bundled or self.game_of(file).fields is game

        return self.bestiary_cache(game).read([bundled, *self.bestiary_files()], is_of_game)

    def wave_names(self, game: AnyFields) -> list[str]:
        paths = [*yaml_files(self.encounters), *example_encounters([game.opening_type.game])]
        return [self.name_of(path) for path in paths]

    def wave(self, game: AnyFields, name: str, seed: int) -> tuple[str, Opening]:
        """An encounter whose foes are to join a battle, and its name."""
        path = self.find(name)
        document = read_document(path)
        if self.game_of(document).fields is not game:
            raise BadFile(f"{path}: is an encounter of another game")
        return self.name_of(path), read_encounter(document, self.bestiary(self.game_of(document)), seed=seed)

    def examples(self) -> list[Path]:
        """The bundled encounters that can be played here."""
        try:
            return example_encounters([self._game_name] if self.campaign_file else FOLDERS)
        except BadFile:
            return example_encounters()

    @cached_property
    def campaign(self) -> Campaign | None:
        document = self._campaign_document
        with self._naming_broken_links():
            return Campaign(*read_campaign(document, self.bestiary(self.game))) if document else None

    def read(self, encounter: Path, seed: int | None = None) -> Opening:
        """An encounter as written, under the campaign's house rules. One that could not be started is refused."""
        return self.opening_in(read_document(encounter), seed)

    def opening_in(self, document: Document, seed: int | None = None, draft: bool = False) -> Opening:
        encounter = document.path
        game, start = self.game_of(document), self.campaign.start if self.campaign else None
        if start and start.game != game.name:
            games = f"this is an encounter of the game {game.name}, and the campaign's game is {start.game}"
            raise BadFile(f"{encounter}: {games}; play it outside the campaign")
        with self._naming_broken_links():
            opening = read_encounter(document, self.bestiary(game), start, seed, draft)
        whole = Ledger.starting(start).bring_party_to(opening) if start else opening
        if len(whole.entrants) > limits.COMBATANTS:
            raise BadFile(f"{encounter}: a battle holds at most {limits.COMBATANTS:,} combatants, the party included")
        # This refuses one that is too large for a log.
        encoded(new_header(whole, "battle"), game.name, encounter)
        return opening

    def name_of(self, encounter: Path) -> str:
        """What a log calls an encounter: its file's name without the suffix, after any subfolder of encounters/."""
        within = path_within(encounter, self.encounters)
        return within.with_suffix("").as_posix() if within else encounter.stem

    def names_of(self, encounter: Path, among: list[Path]) -> set[str]:
        """What logs may call an encounter. It may have been moved, so its bare name counts too, if no other has it."""
        name = self.name_of(encounter)
        shared = any(path.stem == encounter.stem and self.name_of(path) != name for path in among)
        return {name} if shared else {name, encounter.stem}

    def kind_of(self, path: Path) -> str:
        """What a YAML file is read as: `encounter`, `bestiary`, `campaign` or `config`. Its place outranks its name."""
        if lies_in(path, self.encounters):
            return "encounter"
        if lies_in(path, self.root / "bestiary"):
            return "bestiary"
        if path.stem.lower() in ("bestiary", "campaign", "config"):
            return path.stem.lower()
        two_folders_above = path.absolute().parts[-3:-1]
        return "bestiary" if "bestiary" in two_folders_above else "encounter"

    def log_files(self) -> list[Path]:
        return log_files(self.logs)

    def summaries(self) -> Scan:
        return scan(self.logs)

    def ledger(self, summaries: Scan | None = None) -> Ledger:
        if not self.campaign:
            raise BadFile(_NO_CAMPAIGN)
        ledger = tally(self.campaign.id, self.campaign.start, summaries or self.summaries())
        ledger.warnings += self.broken_links()
        return ledger

    def unfinished(self, encounter: Path, practice: bool) -> LogSummary | None:
        """The latest battle of an encounter that was begun and not ended."""
        names = self.names_of(encounter, yaml_files(self.encounters))
        title, kind = read_title(read_document(encounter)), "practice" if practice else "battle"
        logs = latest_copies(self.summaries().good, [])
        gone = replaced(logs)
        begun = (log for log in logs if log.last.step and not log.finished and log.header.battle not in gone)
        same_file = (log for log in begun if log.header.encounter in names)
        alike = (log for log in same_file if log.header.opening.name == title and log.kind == kind)
        return max(alike, key=lambda log: log.recency, default=None)

    def find(self, name: str, logs_only: bool = False) -> Path:
        """A path as given, or the encounter or log of that name here or among the examples."""
        path = Path(name)
        is_pipe = path.exists() and not path.is_dir() and not is_device_name(path.name)
        if path.is_file() or is_pipe:
            return path
        has_folder = path.name != name
        if has_folder and not logs_only:
            below = [p for p in yaml_files(self.encounters) if self.encounters / path in (p, p.with_suffix(""))]
            if below:
                return the_one(name, below)
        # A mistyped file's name must not quietly open an example.
        examples = [] if path.suffix else example_encounters()
        encounters = [] if logs_only else [yaml_files(self.encounters), examples]
        logs = self.log_files()
        # These are searched in order, and the first that has the name wins.
        groups, key = [*encounters, logs, recordings()], name_key(name)
        if not has_folder:
            for group in groups:
                if found := [p for p in group if key == name_key(p.name if path.suffix else p.stem)]:
                    return the_one(name, found)
            if not path.suffix and (found := self._by_title(key, [*chain(*encounters)])):
                return the_one(name, found)
            if found := [p for p in logs if _TAG.sub("", p.stem) == name.removesuffix(SUFFIX)]:
                return the_one(name, found)
        if path.suffix or has_folder:
            raise BadFile(f"{name}: {'is a folder, not a file' if path.is_dir() else 'no such file'}")
        known = (path.stem for path in chain(*(groups if logs_only else encounters)))
        raise BadFile(unknown("log" if logs_only else "encounter", name, known))

    def _by_title(self, key: str, paths: list[Path]) -> list[Path]:
        """The first encounter with this title, or else all whose title or file name begins so."""
        titles = {}
        for path in paths:
            try:
                titles[path] = name_key(read_title(read_document(path)))
            except BadFile:
                titles[path] = ""
        exact = [path for path in paths if titles[path] == key]
        return exact[:1] or [p for p in paths if titles[p].startswith(key) or name_key(p.stem).startswith(key)]

    def new_log(self, name: str) -> Path:
        """A name that no other copy of the folder will choose."""
        return unused(self.logs / f"{date.today()}-{uuid4().hex[:6]}-{slug(name)}{SUFFIX}")


def the_one(name: str, found: list[Path]) -> Path:
    """The file that a name has found. A name that has found several is refused."""
    if len(found) > 1:
        raise BadFile(f"{quoted(name)} could be {listed(map(str, found))}")
    return found[0]
