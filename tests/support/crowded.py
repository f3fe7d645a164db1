"""A crowded, bloody fight of each game: five heroes with two down, an ally, a dragon, and twenty minions."""

from tests.support import FIXTURES

# Each game's encounter and script. Every die is typed.
FIGHTS = {
    "segments": (
        FIXTURES / "crowded-segments.yaml",
        [
            "down h-r,t,u,v,x",
            "hit osric 10 = 3 4",
            "hit tam 10 = 1 3",
            "hit brannoc 9",
            "hit yeva 7",
            "hit mira 2",
            "hit dragon 19",
            "mark mira poisoned 2 1d4",
            "mark mira prone",
            "mark mira blinded 1 -2",
            "goto missiles",
            "attack mira raider12 = 4 4",
        ],
    ),
    "5e": (
        FIXTURES / "crowded-fifth.yaml",
        [
            "next = t21 t9 t19 t7 t4 3 15 12",
            "hit h-r,t,u,v,x 9 fire",
            "hit osric 30",
            "hit tam 33",
            "set osric failures 2",
            "hit brannoc 40",
            "hit yeva 17",
            "hit cinderdragon 61",
            "mark mira poisoned 2",
            "mark mira prone",
            "mark mira frightened",
            "next",
            "next",
            "next",
        ],
    ),
}
