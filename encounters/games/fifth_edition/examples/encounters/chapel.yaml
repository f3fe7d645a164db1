name: The Burnt Chapel
game: 5e
notes: The goblins feed the drake, and keep well behind it. It opens with its breath if two heroes stand together.
party: {money: 40, items: [Healing potion x2]}
usables:
  - {name: Healing potion, heal: 2d4+2}
heroes:
  - {name: Mira, level: 3, hp: 24, ac: 15, initiative: +3}
  - {name: Osric, level: 3, hp: 17, ac: 12, initiative: +1}
  - {name: Brannoc, level: 3, hp: 31, ac: 18}
  - {name: Yeva, level: 3, hp: 24, ac: 16}
foes:
  - {use: Goblin, count: 4}
  - {use: Cinder Drake}
