# Learn to play. The manual's first battle is made from this too. `then` is what the screen shows after the keys.
encounter: chapel
seed: 1
steps:
  - keys: Space
    say: Four heroes meet four goblins and a drake. Space always does what comes next. Here it asks for initiative.
    then: "Mira's initiative:"
  - keys: 24 Enter 12 Enter 9 Enter 7 Enter
    say: Players roll their own dice. Type the four totals that they call out. The foes' are rolled for you.
    then: Mira's turn
  - keys: d e 7
    say: Everyone has a letter. Mira has hit Goblin 1, `e`, for 7. Damage is `d`, then the letter, then the amount.
    then: Goblin 1 takes 7 → 2 HP
  - keys: Enter
    say: The line below shows what that will leave, and nothing has happened yet. Enter deals it.
    then: 2/9
  - keys: d i 9 pi Enter
    say: "`u` would undo that, or any step. Now deal 9 piercing to the drake, `i`. The start of a type is enough."
    then: resists piercing
  - keys: Space
    say: Its resistance was applied. Mira is done, so go on to the next turn.
    then: s turn
  - keys: a f c
    say: Anyone can act, whoever's turn it is. An attack is `a`, then who attacks, then whom. Aim Goblin 2 at Brannoc.
    then: 35% to hit
  - keys: + Enter
    say: The odds show first. Add `+` for advantage, and roll it.
    then: vs AC 18
  - keys: c h Space pa Space w13 Enter
    say: Give Goblin 4 a condition, with `c`. It is paralyzed until it makes a Wisdom 13 save, tried after each of its turns.
    then: paralyzed (Wis 13 ends)
  - keys: s * 15d Space 28fi Enter
    say: A fireball calls for a save, `s`. Every foe, `*`, makes a DC 15 Dexterity save against 28 fire.
    then: immune to fire
  - keys: I i r d Enter
    say: "`I` and a letter lists what someone can use. Have the drake breathe, `r`, on Yeva, `d`."
    then: "Yeva's Dexterity save, DC 13:"
  - keys: 16 Enter
    say: She rolls her own save, and calls out 16.
    then: "Breath: 0/1 left"
  - keys: D b Enter
    say: The drake will roll to recharge as its turn starts. Now drop Osric to 0, with `D`.
    then: Osric
  - keys: D i Enter
    say: His death saves would be asked for as his turns start. Drop the drake too, which ends the battle.
    then: 225 XP each
  - keys: S Enter w l Enter
    say: XP is shared, and the loot gathered. Stabilize Osric with `S`, and take a long rest with `w`.
    then: Osric is back to 17 HP
