"""Files of other programs that are known, and are not read."""

from encounters.games.fifth_edition.importing.formats.records import Record, record

_PASTE = "copy the stat block's text, and paste or import that"


def why_unsupported(source: Record) -> str | None:
    """What kind of file a record is from, and what to do instead."""
    system = record(source.get("system") or source.get("data"))
    if "abilities" in system and "attributes" in system:
        return f"is an actor of Foundry VTT, which import does not read; open its sheet, {_PASTE}"
    if source.keys() >= {"strPoints", "hitDice"}:
        return "is a file of Tetra-cube, which import does not read; use View Markdown there, and import that"
    # D&D Beyond wraps a character or a page of monsters in `data`.
    inner = source.get("data", source)
    first = record(inner[0] if isinstance(inner, list) and inner else inner)
    if first.keys() >= {"baseHitPoints", "stats"}:
        return "is a character of D&D Beyond, which import does not read; list the party in CSV, and use --party"
    if first.keys() & {"averageHitPoints", "challengeRatingId"}:
        return f"is a monster of D&D Beyond, which import does not read; open its page, {_PASTE}"
    return None
