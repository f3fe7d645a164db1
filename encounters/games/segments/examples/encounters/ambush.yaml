name: Ambush at the Ford
notes: The bandits loose their arrows while the party is knee-deep in the river. Their captain waits in the reeds.
stance: attack
segment: missiles
on_defeat: money
party: {money: 40, supplies: 6}
heroes:
  - {name: Mira, agility: 4, endurance: 6, missile: 5, brawl: 4, maneuver: 5, evasion: 4, thief: true}
  - {name: Osric, agility: 3, endurance: 5, magic: 5, brawl: 2, maneuver: 2, resistance: 5, interact: 4}
  - {name: Brannoc, agility: 2, endurance: 9, health: 5, brawl: 6, armor: 1, danger: 5, leadership: 4}
  - {name: Yeva, agility: 3, endurance: 7, health: 4, magic: 3, missile: 3, brawl: 4}
foes:
  - {use: Bandit, count: 3, missile: 4}
  - {use: Crossbowman, missile: 6, brawl: 4}
  - {use: Outlaw Captain, hidden: true, notes: Springs out at close combat. Would rather take a ransom than a life.}
