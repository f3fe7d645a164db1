name: The Last Gate
notes: A war band storms the gate, and six of the town watch hold it with the party. An ogre waits for the breach.
extended: true
stance: attack
on_defeat: The town falls, and the party is taken for ransom.
party: {money: 40, supplies: 6}
heroes:
  - {name: Mira, agility: 4, endurance: 6, missile: 5, brawl: 4, maneuver: 5, evasion: 4, thief: true}
  - {name: Osric, agility: 3, endurance: 5, magic: 5, brawl: 2, maneuver: 2, resistance: 5, interact: 4}
  - {name: Brannoc, agility: 2, endurance: 9, health: 5, brawl: 6, armor: 1, danger: 5, leadership: 4}
  - {name: Yeva, agility: 3, endurance: 7, health: 4, magic: 3, missile: 3, brawl: 4}
  - {use: Spearman, count: 6, ally: true, missile: 4, brawl: 5}
foes:
  - {use: Raider, count: 7}
  - {use: Goblin, count: 4}
  - {use: Hedge Witch}
  - {use: Ogre, hidden: true, notes: Comes through the gate at the first close combat.}
