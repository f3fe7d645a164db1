name: The Barrow King
notes: The king must be put down twice, and the fight goes on for as long as he stands. The way out is behind the party.
on_defeat: The party wakes walled into the barrow, without a light.
party: {money: 40, supplies: 6}
heroes:
  - {name: Mira, agility: 4, endurance: 6, missile: 5, brawl: 4, maneuver: 5, evasion: 4, thief: true}
  - {name: Osric, agility: 3, endurance: 5, magic: 5, brawl: 2, maneuver: 2, resistance: 5, interact: 4}
  - {name: Brannoc, agility: 2, endurance: 9, health: 5, brawl: 6, armor: 1, danger: 5, leadership: 4}
  - {name: Yeva, agility: 3, endurance: 7, health: 4, magic: 3, missile: 3, brawl: 4}
foes:
  - {use: Barrow King, bravery: 12, magic: 6, brawl: 7, notes: Offers to spare whoever kneels.}
  - {use: Skeleton, count: 2, brawl: 6}
