# The foes that come with gmscreen. A rating that is left out is 3.
foes:
  # Tier 1
  - {name: Bandit, agility: 2, endurance: 3, missile: 3, brawl: 4, items: [Rope, Dagger, 10 ¤]}
  - {name: Cultist, agility: 1, endurance: 3, magic: 3, bravery: 5, items: [Black candle, Bone mask, 6 ¤]}
  - {name: Giant Bat, agility: 3, endurance: 1, maneuver: 6, evasion: 5, bravery: 2}
  - {name: Goblin, agility: 2, endurance: 1, missile: 4, maneuver: 4, bravery: 2, items: [Sling, Stolen spoon, 3 ¤]}
  - {name: Rat Swarm, agility: 3, endurance: 2, brawl: 4, evasion: 5, resistance: 1, bravery: 2}
  - {name: Skeleton, agility: 0, endurance: 4, brawl: 4, evasion: 5, bravery: 6, items: [Rusted sword, Grave ring, 2 ¤]}
  - {name: Spearman, agility: 1, endurance: 4, brawl: 4, armor: 1, items: [Spear, Shield, 5 ¤]}
  - {name: Wolf, agility: 3, endurance: 3, brawl: 5, maneuver: 5, evasion: 4, items: [Wolf pelt, Fang, Torn collar]}
  - {name: Crossbowman, agility: 1, endurance: 3, missile: 5, brawl: 2, items: [Crossbow, Bolts, 8 ¤]}
  - name: Hedge Witch
    rank: elite
    agility: 2
    endurance: 4
    magic: 6
    brawl: 1
    resistance: 5
    items: [Healing salve, Toadstone, 15 ¤]
    abilities:
      - {name: Hex, attack: magic, condition: hexed 2 -1, uses: 1/battle}
      - {name: Poultice, heal: 1d4, uses: 2}
  - name: Outlaw Captain
    rank: elite
    agility: 3
    endurance: 6
    missile: 4
    brawl: 6
    maneuver: 4
    bravery: 5
    armor: 1
    items: [Fine sabre, Map of the hideout, 30 ¤]
    abilities:
      - {name: Rally, condition: rallied 1 +1, uses: 1/battle, text: For every outlaw who can hear.}

  # Tier 2
  - name: Ghoul
    tier: 2
    agility: 2
    endurance: 5
    brawl: 6
    bravery: 4
    items: [Burial shroud, Silver tooth, 12 ¤]
    abilities:
      - name: Filthy bite
        attack: brawl
        condition: grave-fever -1 secret=yes lasting=yes
        uses: 1/battle
        text: The fever shows days later, and stays until it is cured.
  - name: Harpy
    tier: 2
    agility: 4
    endurance: 2
    missile: 5
    brawl: 4
    maneuver: 7
    evasion: 5
    bravery: 4
    items: [Long feather, Sailor's earring, 14 ¤]
  - name: Marsh Lurker
    tier: 2
    agility: 1
    endurance: 6
    brawl: 6
    maneuver: 2
    armor: 1
    items: [Slick hide, Swallowed lantern, 9 ¤]
    abilities:
      - {name: Drag under, attack: brawl, condition: drowning 2 damage=1, uses: 1/battle}
  - name: Raider
    tier: 2
    agility: 2
    endurance: 4
    missile: 3
    brawl: 5
    bravery: 4
    items: [Bearded axe, Horn of mead, 12 ¤]
  - {name: Wisp, tier: 2, agility: 4, endurance: 1, magic: 5, brawl: 1, maneuver: 7, evasion: 7, bravery: 2}
  - name: Dire Wolf
    rank: elite
    tier: 2
    agility: 3
    endurance: 7
    brawl: 7
    maneuver: 5
    bravery: 5
    items: [Great pelt, Dire fang, Hunter's glove]
    abilities:
      - {name: Bowl over, attack: brawl, condition: prone 1 -1, uses: 1/battle}
  - name: Ogre
    rank: elite
    tier: 2
    agility: 1
    endurance: 11
    missile: 2
    brawl: 7
    maneuver: 2
    evasion: 1
    bravery: 6
    items: [Iron cauldron, Sack of turnips, 35 ¤]
    abilities:
      - {name: Sweep, attack: brawl, uses: 1/battle, text: The club catches two who stand side by side.}
  - name: Fallen Knight
    rank: elite
    tier: 2
    agility: 2
    endurance: 7
    brawl: 6
    maneuver: 2
    bravery: 7
    armor: 2
    items: [Dented plate, Broken oath-ring, 40 ¤]
  - name: Barrow King
    rank: antagonist
    tier: 2
    title: Enthroned
    agility: 2
    endurance: 7
    magic: 5
    brawl: 5
    bravery: 9
    armor: 1
    items: [Crown of the barrow, Cold iron blade, 120 ¤]
    abilities:
      - {name: Grave chill, attack: magic, condition: chilled 2 -1, uses: 1/battle}
    later_forms:
      - {title: the Hollow Shade, agility: 5, endurance: 4, magic: 7, brawl: 4, evasion: 6, armor: 0}

  # Tier 3
  - name: Stone Sentinel
    tier: 3
    agility: 0
    endurance: 8
    brawl: 6
    maneuver: 1
    resistance: 6
    bravery: 8
    armor: 3
    items: [Rune shard, Granite heart, Quartz eye]
  - {name: Wraith, tier: 3, agility: 5, endurance: 3, magic: 6, brawl: 5, evasion: 7, maneuver: 6, bravery: 6}
  - name: Troll
    rank: elite
    tier: 3
    agility: 2
    endurance: 14
    brawl: 8
    resistance: 2
    bravery: 7
    armor: 1
    items: [Troll blood, Bridge toll box, 60 ¤]
    abilities:
      - {name: Knit flesh, condition: knitting 3 heal=2, uses: 1/battle, text: Fire ends it.}
  - name: Wyvern
    rank: elite
    tier: 3
    agility: 5
    endurance: 9
    missile: 6
    brawl: 7
    maneuver: 7
    bravery: 6
    armor: 1
    items: [Venom sac, Wyvern egg, 75 ¤]
    abilities:
      - {name: Sting, attack: brawl, condition: poisoned 3 damage=1d4, uses: 2}
  - name: Cinder Dragon
    rank: antagonist
    tier: 3
    title: Smouldering
    agility: 3
    endurance: 12
    magic: 7
    brawl: 7
    maneuver: 5
    resistance: 5
    bravery: 12
    armor: 2
    items: [Dragon scale, Ember heart, 500 ¤]
    abilities:
      - {name: Cinder breath, attack: magic, damage: 1d6, uses: 1/battle, text: Reaches the whole party.}
    later_forms:
      - {title: Ablaze, agility: 6, endurance: 8, magic: 9, maneuver: 8, armor: 1}
      - {title: Burnt Out, agility: 0, endurance: 10, magic: none, brawl: 9, armor: 0}
