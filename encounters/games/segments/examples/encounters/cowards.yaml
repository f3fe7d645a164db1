name: Cowards at the Toll Bridge
notes: Goblins have roped off the bridge and want a toll. They will most likely bolt, and the strongbox goes with them.
on_defeat: money
party: {money: 40, supplies: 6}
heroes:
  - {name: Mira, agility: 4, endurance: 6, missile: 5, brawl: 4, maneuver: 5, evasion: 4, thief: true}
  - {name: Osric, agility: 3, endurance: 5, magic: 5, brawl: 2, maneuver: 2, resistance: 5, interact: 4}
  - {name: Brannoc, agility: 2, endurance: 9, health: 5, brawl: 6, armor: 1, danger: 5, leadership: 4}
  - {name: Yeva, agility: 3, endurance: 7, health: 4, magic: 3, missile: 3, brawl: 4}
foes:
  - {use: Goblin, count: 3}
  - {use: Goblin, name: Toll-Keeper, rank: elite, bravery: 3, endurance: 3, items: [Strongbox key, Tall hat, 45 ¤]}
