"""A stat block that is pasted on the screen."""

from collections.abc import Mapping

from encounters.campaign.folder import Folder, slug
from encounters.game import Game
from encounters.importing.batch import Haul, Imported
from encounters.importing.save import keep_foes, under_free_name
from encounters.model import limits
from encounters.model.combatant import StatBlock
from encounters.model.errors import BadFile, Refused


def pasted_foe(folder: Folder, game: Game, text: str, in_use: Mapping[str, StatBlock]) -> Imported | None:
    """The foe that text describes, if it describes one, under a name that no other has here or `in_use`."""
    if len(text) > limits.PASTED_BLOCK:
        return None
    haul = Haul(game)
    try:
        haul.add_text(text, "pasted text", needed=False)
        foes = haul.read()
        own = folder.own_foes(game.fields) if foes else {}
    except BadFile as error:
        raise Refused(str(error)) from None
    if len(foes) + len(haul.problems) > 1:
        raise Refused("that is several stat blocks; paste one, or bring them all in with gmscreen import")
    if haul.problems:
        raise Refused(haul.problems[0].partition(": ")[2])
    if foes and foes[0].game is not game:
        raise Refused(f"{foes[0].block.name} is a foe of the game {foes[0].game.name}, and this is {game.name}")
    return under_free_name(foes[0], {**own, **in_use}) if foes else None


def keep_pasted(folder: Folder, foe: Imported) -> None:
    """Put it in the bestiary, unless it is there already."""
    keep_foes(folder, [foe], slug(foe.block.name))
    folder.refresh()
