name: Ambush at the Ford
notes: The bandits loose their arrows while the party is knee-deep in the river. Their captain waits in the reeds.
stance: attack
segment: missiles
on_defeat: money
party: {money: 40, supplies: 6, items: [Healing potion x2]}
usables:
  - {name: Healing potion, heal: 2d4+2}
heroes:
  - name: Mira
    agility: 4
    endurance: 6
    missile: 5
    brawl: 4
    maneuver: 5
    evasion: 4
    thief: true
    abilities:
      - {name: Venom dart, attack: missile, condition: poisoned 3 damage=1, uses: 1/battle}
  - name: Osric
    agility: 3
    endurance: 5
    magic: 5
    brawl: 2
    maneuver: 2
    resistance: 5
    interact: 4
    counters: {mana: 4}
    abilities:
      - {name: Fireburst, attack: magic, damage: 1d4, cost: 2 mana, text: Catches up to three foes who stand together.}
      - {name: Ward, condition: warded 1 +2, cost: 1 mana}
  - name: Brannoc
    agility: 2
    endurance: 9
    health: 5
    brawl: 6
    armor: 1
    danger: 5
    leadership: 4
    abilities:
      - {name: Rally, condition: rallied 1 +1, uses: 1/battle, text: For every friend who can hear him.}
  - name: Yeva
    agility: 3
    endurance: 7
    health: 4
    magic: 3
    missile: 3
    brawl: 4
    abilities:
      - {name: Mend, heal: 1d6+2, uses: 3}
foes:
  - {use: Bandit, count: 3, missile: 4}
  - {use: Crossbowman, missile: 6, brawl: 4}
  - {use: Outlaw Captain, hidden: true, notes: Springs out in the brawl. Would rather take a ransom than a life.}
