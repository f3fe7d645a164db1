name: The Dragon of Emberfell
game: 5e
notes: The priest has come in a pilgrim's cloak, and keeps it on until he must pray. The dragon leaves at 40 HP.
on_defeat: money
party: {money: 40, items: [Healing potion x2]}
usables:
  - {name: Healing potion, heal: 2d4+2}
heroes:
  - {name: Mira, level: 11, hp: 80, ac: 17, initiative: +3}
  - {name: Osric, level: 11, hp: 57, ac: 14, initiative: +1}
  - {name: Brannoc, level: 11, hp: 103, ac: 20}
  - {name: Yeva, level: 11, hp: 80, ac: 18}
foes:
  - {use: Cinder Dragon}
  - {use: Ash Priest, alias: Pilgrim}
  - {use: Acolyte of Ash, count: 4}
  - {use: Cinder Drake, hidden: yes, notes: Asleep in the coals until the second round.}
