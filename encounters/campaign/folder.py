"""The folder that a GM plays from: a campaign or, outside one, the user's data folder."""

import json
import os
import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import chain
from pathlib import Path
from uuid import uuid4

from encounters.campaign.ledger import Ledger, latest_copies, replaced, tally
from encounters.library.bestiary import BUNDLED, Bestiary
from encounters.library.files import create, lies_in, unused, yaml_files, yaml_named
from encounters.model.battle import Opening
from encounters.model.errors import BadFile, listed, quoted, unknown
from encounters.model.text import name_key
from encounters.session.format import SUFFIX
from encounters.session.log_reader import LogSummary, is_log, read_summary
from encounters.session.places import data_folder

EXAMPLES = BUNDLED / "encounters"
RECORDINGS = BUNDLED / "logs"


def slug(name: str) -> str:
    """A name that is safe as a file's on any system."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:48].strip("-") or "battle"


@dataclass(frozen=True)
class Campaign:
    """What campaign.yaml says."""

    id: str
    start: Opening


class Folder:
    """A campaign, or the data folder, which has the same layout without campaign.yaml."""

    def __init__(self, here: Path = Path()) -> None:
        found = yaml_named(here, "campaign")
        if len(found) > 1:
            raise BadFile(f"{found[0]} and {found[1]} are both here; keep one")
        self.campaign_file = found[0] if found else None
        self.root = here if found else data_folder()
        self.logs = self.root / "logs"
        self.encounters = self.root / "encounters"

    @classmethod
    def around(cls, path: Path) -> "Folder":
        """The campaign that a file lies in, or else the usual folder."""
        near = (parent for parent in path.absolute().parents[:3] if yaml_named(parent, "campaign"))
        return cls(next(near, Path()))

    def refresh(self) -> None:
        """Forget what was read, since the GM may have edited it."""
        vars(self).pop("bestiary", None)
        vars(self).pop("campaign", None)

    @cached_property
    def bestiary(self) -> Bestiary:
        return Bestiary([*yaml_named(self.root, "bestiary"), *yaml_files(self.root / "bestiary")])

    @cached_property
    def campaign(self) -> Campaign | None:
        if not self.campaign_file:
            return None
        from encounters.library.reading import read_campaign

        return Campaign(*read_campaign(self.campaign_file, self.bestiary))

    def read(self, encounter: Path) -> Opening:
        """An encounter as written, under the campaign's house rules."""
        from encounters.library.reading import read_encounter

        return read_encounter(encounter, self.bestiary, self.campaign.start if self.campaign else None)

    def kind_of(self, path: Path) -> str:
        """What a YAML file is read as: `encounter`, `bestiary`, `campaign` or `config`. Its place outranks its name."""
        if lies_in(path, self.encounters):
            return "encounter"
        if lies_in(path, self.root / "bestiary"):
            return "bestiary"
        if path.stem.lower() in ("bestiary", "campaign", "config"):
            return path.stem.lower()
        return "bestiary" if "bestiary" in path.absolute().parts[-3:-1] else "encounter"

    def log_files(self) -> list[Path]:
        """Every log in and below the folder, whatever it was named."""
        found = (Path(folder, name) for folder, _, names in os.walk(self.logs) for name in names if name[0] != ".")
        return sorted(filter(is_log, found), key=str)

    def summaries(self) -> tuple[list[LogSummary], dict[Path, BadFile]]:
        """Every log by its two ends, and why any could not be read."""
        good, bad = [], {}
        for path in self.log_files():
            try:
                good.append(read_summary(path))
            except BadFile as error:
                bad[path] = error
        return good, bad

    def ledger(self, summaries: tuple[list[LogSummary], dict[Path, BadFile]] | None = None) -> Ledger:
        if not self.campaign:
            raise BadFile("there is no campaign.yaml in this folder; gmscreen init DIR starts a campaign")
        good, bad = summaries or self.summaries()
        ledger = tally(self.campaign.id, self.campaign.start, good)
        ledger.warnings += [f"{error} (left out of the ledger)" for error in bad.values()]
        return ledger

    def unfinished(self, encounter: Path, practice: bool) -> LogSummary | None:
        """The latest battle of an encounter that was begun and not ended."""
        from encounters.library.reading import read_title

        wanted = encounter.stem, read_title(encounter), "practice" if practice else "battle"
        logs = latest_copies(self.summaries()[0], [])
        gone = replaced(logs)
        begun = (log for log in logs if log.last.step and not log.finished and log.header.battle not in gone)
        alike = (log for log in begun if (log.header.encounter, log.header.opening.name, log.kind) == wanted)
        return max(alike, key=lambda log: log.last.time, default=None)

    def find(self, name: str, logs_only: bool = False) -> Path:
        """A path as given, or the encounter or log of that name here or among the examples."""
        path = Path(name)
        if path.exists() and not path.is_dir():
            return path
        # A mistyped file's name must not quietly open an example.
        examples = [] if path.suffix else yaml_files(EXAMPLES)
        encounters = [] if logs_only else [yaml_files(self.encounters), examples]
        shelves, key = [*encounters, self.log_files(), sorted(RECORDINGS.iterdir())], name_key(name)
        if path.name == name:
            for shelf in shelves:
                if found := [p for p in shelf if key == name_key(p.name if path.suffix else p.stem)]:
                    return _the_one(name, found)
            if not path.suffix and (found := self._by_title(key, [*chain(*encounters)])):
                return _the_one(name, found)
        if path.suffix or path.name != name:
            raise BadFile(f"{name}: {'is a folder, not a file' if path.is_dir() else 'no such file'}")
        known = (path.stem for path in chain(*encounters or shelves))
        raise BadFile(unknown("log" if logs_only else "encounter", name, known))

    def _by_title(self, key: str, paths: list[Path]) -> list[Path]:
        from encounters.library.reading import read_title

        titles = {}
        for path in paths:
            try:
                titles[path] = name_key(read_title(path))
            except BadFile:
                titles[path] = ""
        exact = [path for path in paths if titles[path] == key]
        return exact[:1] or [p for p in paths if titles[p].startswith(key) or name_key(p.stem).startswith(key)]

    def new_log(self, name: str) -> Path:
        return unused(self.logs / f"{date.today()}-{slug(name)}{SUFFIX}")


def _the_one(name: str, found: list[Path]) -> Path:
    if len(found) > 1:
        raise BadFile(f"{quoted(name)} could be {listed(path.name for path in found)}")
    return found[0]


def start_campaign(root: Path) -> list[Path]:
    """Write a new campaign's files; none that exists is touched."""
    if found := yaml_named(root, "campaign"):
        raise BadFile(f"{found[0]}: a campaign is here already, and is never overwritten")
    template, written = BUNDLED / "campaign", []
    name = json.dumps(root.resolve().name or "Campaign", ensure_ascii=False)
    for source in sorted(path for path in template.rglob("*") if path.is_file()):
        # Dotfiles are stored without their dots, so that git does not obey them in this project.
        target = root / source.relative_to(template).with_name(source.name.replace("dot-", "."))
        if not target.exists():
            text = source.read_text(encoding="utf-8")
            create(target, text.replace("$ID", str(uuid4())).replace("$NAME", name))
            written.append(target)
    return written
