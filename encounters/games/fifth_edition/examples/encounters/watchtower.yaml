name: Goblins in the Watchtower
game: 5e
notes: A first fight. The goblins give up once half of them are down, and the one on the stairs has not been seen.
party: {money: 40, items: [Healing potion x2]}
usables:
  - {name: Healing potion, heal: 2d4+2}
heroes:
  - {name: Mira, level: 1, hp: 10, ac: 15, initiative: +3}
  - {name: Osric, level: 1, hp: 8, ac: 12, initiative: +1}
  - {name: Brannoc, level: 1, hp: 13, ac: 18}
  - {name: Yeva, level: 1, hp: 10, ac: 16}
foes:
  - {use: Goblin, count: 3}
  - {use: Goblin, name: Lookout, hidden: yes, notes: Shoots from the stairs.}
  - {use: Wolf}
