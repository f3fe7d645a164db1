# The party as it starts. Edit it here or on the party screen, which keeps your comments.
# Wounds, XP, money and items are worked out from logs/; see them with `gmscreen party`.
name: $NAME
id: $ID  # ties the logs to this campaign; leave it as it is

party:
  money: 40
  supplies: 6
  items: [Rope, Torch x3, Healing potion x2]

# What an item does when a hero uses it.
usables:
  - {name: Healing potion, heal: 2d4+2}

# A hero needs a name, agility and endurance. Every rating is 3 unless given:
#   health, maneuver, brawl, evasion, resistance, danger, interact, leadership
# Without magic or missile, a hero makes no attack in that segment.
# Also: tier (1), armor (0), thief (no), xp (0), notes.
# An edit takes effect in the next battle. To rename a hero and keep their
# history, add the old name as a key:   key: Mira
heroes:
  - name: Mira
    agility: 4
    endurance: 6
    missile: 5
    brawl: 4
    maneuver: 5
    evasion: 4
    thief: yes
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
      - {name: Fireburst, attack: magic, damage: 1d4, cost: 2 mana}
      - {name: Ward, condition: warded 1 +2, cost: 1 mana}
  # The same on one line:
  - {name: Brannoc, agility: 2, endurance: 9, health: 5, brawl: 6, armor: 1, danger: 5, leadership: 4}
  - name: Yeva
    agility: 3
    endurance: 7
    health: 4
    magic: 3
    missile: 3
    brawl: 4
    abilities:
      - {name: Mend, heal: 1d6+2, uses: 3}

# extended: yes  # every fight goes on until one side is down or gone

# House rules, shown with their defaults. An encounter may override any of them.
rules:
  die: 6                   # sides of the ability die
  reaction: bravery_first  # or as_printed: danger against bravery
  targets: random          # or in_order: those listed first are attacked first
  wounded_can_act: no      # yes: heroes with mortal wounds stay active
  xp: {normal: 1, elite: 3, antagonist: 5, min: 1, max: 10, limit_per: foe}
