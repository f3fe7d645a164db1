name: Hungry Wolves
notes: The pack has followed the mules for two days. It wants the food more than the fight, and may yet be faced down.
on_defeat: supplies
party: {money: 40, supplies: 6}
heroes:
  - {name: Mira, agility: 4, endurance: 6, missile: 5, brawl: 4, maneuver: 5, evasion: 4, thief: true}
  - {name: Osric, agility: 3, endurance: 5, magic: 5, brawl: 2, maneuver: 2, resistance: 5, interact: 4}
  - {name: Brannoc, agility: 2, endurance: 9, health: 5, brawl: 6, armor: 1, danger: 5, leadership: 4}
  - {name: Yeva, agility: 3, endurance: 7, health: 4, magic: 3, missile: 3, brawl: 4}
foes:
  - {use: Wolf, count: 5, bravery: 2, brawl: 7}
  - {use: Dire Wolf, name: Old Greymuzzle, bravery: 5}
