name: A First Fight
notes: Press Space, and Enter when it offers something. That alone plays this whole battle.
# The squire walks in front, and so meets the troll.
rules: {targets: in_order}
on_defeat: money
party: {money: 20, supplies: 4, items: [Healing potion]}
usables:
  - {name: Healing potion, heal: 2d4+2}
heroes:
  - {name: Tam, agility: 1, endurance: 2, brawl: 2, health: 16, notes: The squire. Too stubborn to die.}
  - {name: Mira, agility: 4, endurance: 6, missile: 5, brawl: 4, evasion: 4, thief: true}
  - name: Osric
    agility: 3
    endurance: 5
    magic: 5
    counters: {mana: 4}
    abilities:
      - {name: Mend, heal: 1d6+2, cost: 1 mana}
  - {name: Brannoc, agility: 2, endurance: 9, brawl: 6, armor: 1}
foes:
  - name: Bridge Troll
    rank: elite
    agility: 4
    endurance: 44
    brawl: 11
    bravery: 16
    items: [Toll box, 3d6 ¤, Troll's club]
  - {name: Goblin, count: 3, agility: 1, endurance: 2, missile: 2, brawl: 2, items: [Sling, 1d6 ¤, Dried fish]}
