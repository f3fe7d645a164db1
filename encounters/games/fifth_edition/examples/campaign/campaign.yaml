# The party as it starts. Hit points lost, XP, money and items are worked out
# from the battles in logs/. See them with `gmscreen party`.
name: $NAME
id: $ID  # ties the logs to this campaign; leave it as it is
game: 5e

party:
  money: 40  # in gp
  items: [Rope, Torch x3, Healing potion x2]

# What an item does when a hero uses it.
usables:
  - {name: Healing potion, heal: 2d4+2}

# Players keep their own sheets, so a hero needs only a name and hp. Foes attack
# against ac (10), and level (1) sets the XP budget. If the program is to roll for
# a hero, also give initiative and saves, as in   saves: {dex: +5, con: +2}
# An edit takes effect in the next battle. To rename a hero and keep their
# history, add the old name as a key:   key: Mira
heroes:
  - name: Mira
    level: 1
    hp: 10
    ac: 15
    initiative: +3
  # The same on one line:
  - {name: Osric, level: 1, hp: 8, ac: 12, initiative: +1}
  - {name: Brannoc, level: 1, hp: 13, ac: 18, resistances: [poison]}
  - {name: Yeva, level: 1, hp: 10, ac: 16}

rules:
  xp: shared  # or milestone: foes pay none
