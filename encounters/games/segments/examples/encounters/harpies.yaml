name: Harpies on the Cliff Path
notes: They drop stones and wheel away, so close combat settles nothing. Every round costs agility that will not come back.
extended: true
on_defeat: The lightest hero is carried off to the nest.
party: {money: 40, supplies: 6}
heroes:
  - {name: Mira, agility: 4, endurance: 6, missile: 5, brawl: 4, maneuver: 5, evasion: 4, thief: true}
  - {name: Osric, agility: 3, endurance: 5, magic: 5, brawl: 2, maneuver: 2, resistance: 5, interact: 4}
  - {name: Brannoc, agility: 2, endurance: 9, health: 5, brawl: 6, armor: 1, danger: 5, leadership: 4}
  - {name: Yeva, agility: 3, endurance: 7, health: 4, magic: 3, missile: 3, brawl: 4}
foes:
  - {use: Harpy, count: 2, bravery: 7}
  - {use: Giant Bat, count: 2}
