# The bundled foes of the fifth-edition game. An entry of the same name in your own bestiary takes the place of one here.
game: 5e
foes:
  # CR 1/8
  - name: Cutpurse
    type: humanoid
    cr: 1/8
    hp: 9
    ac: 12
    dex: 13
    items: [2d6 sp, Dagger]
    abilities:
      - {name: Dagger, attack: +3, damage: 1d4+1 piercing}
      - {name: Thrown stone, attack: +3, range: ranged, damage: 1d4 bludgeoning}
  - name: Cellar Rat
    type: beast
    cr: 1/8
    hp: 2d6
    ac: 12
    str: 6
    dex: 14
    int: 2
    cha: 4
    abilities:
      - {name: Bite, attack: +4, damage: 1d4+1 piercing}
  - name: Town Guard
    type: humanoid
    cr: 1/8
    hp: 12
    ac: 15
    str: 13
    con: 12
    items: [1d6 sp, Spear]
    abilities:
      - {name: Spear, attack: +3, damage: 1d6+1 piercing}
  - name: Acolyte of Ash
    type: humanoid
    cr: 1/8
    hp: 8
    ac: 11
    wis: 13
    resistances: [fire]
    items: [1d4 gp, Charred prayer beads]
    abilities:
      - {name: Censer, attack: +2, damage: 1d4 bludgeoning plus 1 fire}
      - {name: Fling embers, save: dex 11, damage: 1d6 fire, uses: 2}

  # CR 1/4
  - name: Goblin
    type: fey
    cr: 1/4
    hp: 9
    ac: 14
    str: 8
    dex: 15
    wis: 9
    items: [1d6 sp]
    abilities:
      - {name: Cleaver, attack: +4, damage: 1d6+2 slashing}
      - {name: Shortbow, attack: +4, range: ranged, damage: 1d6+2 piercing}
      - {name: Scurry, kind: bonus, text: It slips out of reach unharmed or ducks behind cover.}
  - name: Raider
    type: humanoid
    cr: 1/4
    hp: 2d8+2
    ac: 13
    str: 12
    dex: 14
    con: 12
    items: [2d6 gp, Hatchet]
    abilities:
      - {name: Hatchet, attack: +4, damage: 1d6+2 slashing}
      - {name: Sling, attack: +4, range: ranged, damage: 1d4+2 bludgeoning}
  - name: Wolf
    type: beast
    cr: 1/4
    hp: 12
    ac: 12
    str: 13
    dex: 14
    int: 3
    wis: 12
    cha: 6
    items: [Wolf pelt]
    abilities:
      - {name: Bite, attack: +4, damage: 1d6+2 piercing, on_hit: {save: str 11, condition: prone}}
      - {name: Harry, kind: trait, remind: attack, text: It attacks with advantage while another wolf is beside its prey.}
  - name: Skeleton
    type: undead
    cr: 1/4
    hp: 12
    ac: 13
    dex: 14
    int: 5
    cha: 5
    vulnerabilities: [bludgeoning]
    immunities: [poison, poisoned, exhaustion]
    abilities:
      - {name: Rusted sword, attack: +4, damage: 1d6+2 slashing}
  - name: Bog Walker
    type: undead
    cr: 1/4
    hp: 3d8+6
    ac: 8
    str: 14
    dex: 6
    con: 15
    int: 3
    wis: 6
    immunities: [poison, poisoned, frightened]
    fortitude: yes
    abilities:
      - name: Clutch
        attack: +4
        damage: 1d6+1 bludgeoning
        on_hit: {save: str 11, condition: grappled from=user escape=11}

  # CR 1/2
  - name: Poacher
    type: humanoid
    cr: 1/2
    hp: 17
    ac: 13
    dex: 16
    wis: 13
    items: [2d4 gp, Longbow, 2d6 Arrow]
    abilities:
      - {name: Longbow, attack: +5, range: ranged, damage: 1d8+3 piercing}
      - {name: Knife, attack: +5, damage: 1d4+3 slashing}
      - {name: Snare, save: dex 12, condition: restrained save=str:12, uses: 1}
  - name: Reaver
    type: humanoid
    cr: 1/2
    hp: 19
    ac: 13
    str: 16
    con: 14
    int: 8
    items: [2d8 gp, Greataxe]
    abilities:
      - {name: Greataxe, attack: +5, damage: 1d12+3 slashing}
      - {name: Javelin, attack: +5, range: ranged, damage: 1d6+3 piercing, uses: 3}
  - name: Marsh Light
    type: undead
    cr: 1/2
    hp: 10
    ac: 15
    str: 1
    dex: 19
    resistances: [cold, nonmagical bludgeoning, nonmagical piercing, nonmagical slashing]
    immunities: [lightning, poison, poisoned, grappled, prone, restrained]
    abilities:
      - {name: Spark, attack: +4, damage: 2d4 lightning}
      - {name: Flare, save: con 11, condition: blinded ends=start of=user, uses: recharge 6}

  # CR 1
  - name: Goblin Chief
    type: fey
    cr: 1
    hp: 24
    ac: 16
    dex: 15
    con: 12
    cha: 12
    items: [3d6 gp, Tall hat]
    abilities:
      - {name: Multiattack, multiattack: [Cleaver, Cleaver]}
      - {name: Cleaver, attack: +4, damage: 1d6+2 slashing}
      - {name: Bully, kind: bonus, condition: bullied +2 ends=end, text: For one goblin who can hear.}
  - name: Dire Wolf
    type: beast
    cr: 1
    hp: 32
    ac: 13
    str: 17
    dex: 14
    con: 14
    int: 3
    wis: 12
    items: [Great pelt]
    abilities:
      - {name: Bite, attack: +5, damage: 2d6+3 piercing, on_hit: {save: str 13, condition: prone}}
  - name: Bear
    type: beast
    cr: 1
    hp: 30
    ac: 11
    str: 18
    con: 15
    int: 2
    wis: 13
    cha: 7
    skills: {perception: +3}
    items: [Bearskin]
    abilities:
      - {name: Multiattack, multiattack: [Bite, Swipe]}
      - {name: Bite, attack: +5, damage: 1d8+3 piercing}
      - {name: Swipe, attack: +5, damage: 1d4+3 slashing, on_hit: {save: str 12, condition: prone}}
  - name: Kiln Imp
    type: elemental
    cr: 1
    hp: 20
    ac: 13
    str: 7
    dex: 16
    always: [evasion]
    skills: {stealth: +5}
    immunities: [fire]
    abilities:
      - {name: Hot tongs, attack: +5, damage: 1d4+3 bludgeoning plus 1d4 fire}
      - {name: Smoke, kind: trait, remind: turn, text: The air within 5 feet of it is too thick to see through.}
      - {name: Glowing shell, kind: trait, remind: hit, text: Whoever hits it from within 5 feet takes 2 fire.}
      - name: Shatter
        kind: trait
        remind: death
        text: It bursts. All within 10 feet take 2d6 fire, or half on a Dex 12 save.
  - name: Ghoul
    type: undead
    cr: 1
    hp: 24
    ac: 12
    str: 13
    dex: 14
    int: 7
    immunities: [poison, poisoned, charmed]
    items: [Silver tooth]
    abilities:
      - name: Numbing claw
        attack: +4
        damage: 2d4+2 slashing
        on_hit: {save: con 10, condition: paralyzed ends=end}
  - name: Thicket Spider
    type: beast
    cr: 1
    hp: 25
    ac: 14
    str: 13
    dex: 16
    int: 2
    items: [Venom sac]
    abilities:
      - {name: Bite, attack: +5, damage: 1d6+3 piercing, on_hit: {save: con 11, damage: 2d6 poison, half: yes}}
      - {name: Web, attack: +5, range: ranged, condition: restrained save=str:12, uses: recharge 5}
  - name: Harpy
    type: monstrosity
    cr: 1
    hp: 34
    ac: 11
    dex: 13
    cha: 14
    items: [2d10 gp, Stolen locket]
    abilities:
      - {name: Multiattack, multiattack: [Talon, Talon]}
      - {name: Talon, attack: +3, damage: 1d6+1 slashing}
      - {name: Song, save: wis 12, condition: charmed by=user save=wis:12, text: The charmed walk towards her.}

  # CR 2
  - name: Outlaw Captain
    type: humanoid
    cr: 2
    hp: 55
    ac: 15
    str: 14
    dex: 16
    con: 13
    cha: 14
    saves: {dex: +5, wis: +2}
    items: [5d10 gp, Fine sabre, Healing potion]
    abilities:
      - {name: Multiattack, multiattack: [Sabre, Sabre]}
      - {name: Sabre, attack: +5, damage: 1d8+3 slashing}
      - {name: Hand crossbow, attack: +5, range: ranged, damage: 1d6+3 piercing}
      - {name: Turn the blade, kind: reaction, uses: 1/round, text: A melee attack that hit by 1 or less misses.}
  - name: Ogre
    type: giant
    cr: 2
    hp: 62
    ac: 11
    str: 19
    dex: 8
    con: 16
    int: 5
    wis: 7
    items: [4d6 gp, Iron cauldron]
    abilities:
      - {name: Tree limb, attack: +6, damage: 2d8+4 bludgeoning}
      - {name: Sweep, save: dex 13, damage: 2d6+2 bludgeoning, condition: prone, uses: recharge 6}
  - name: Ash Priest
    type: humanoid
    cr: 2
    hp: 40
    ac: 13
    con: 12
    wis: 16
    saves: {wis: +5}
    resistances: [fire]
    counters: {prayers: 3}
    items: [4d10 gp, Brass censer]
    spellcasting: {dc: 13, level: 3, slots: [3, 2], spells: [Sacred Flame, Bless, Burning Hands, Scorching Ray]}
    abilities:
      - {name: Brand, attack: +5, range: ranged, damage: 2d6 fire, condition: burning 2 damage="1d4 fire"}
      - {name: Bind, save: wis 13, condition: paralyzed 10 by=user save=wis:13, cost: 1 prayers}
      - {name: Cauterize, kind: bonus, heal: 2d4+3, cost: 1 prayers}
  - name: Gnawing Chest
    type: monstrosity
    cr: 2
    hp: 52
    ac: 12
    str: 17
    con: 15
    int: 5
    immunities: [acid, prone]
    items: [6d10 gp]
    abilities:
      - {name: Lid, attack: +5, damage: 1d10+3 piercing plus 1d6 acid, condition: grappled from=user escape=13}
      - {name: Furniture, kind: trait, text: Until it moves it is a chest like any other.}

  # CR 3 and 4
  - name: Cinder Drake
    type: dragon
    cr: 3
    hp: 60
    ac: 16
    str: 18
    con: 15
    int: 6
    immunities: [fire, frightened]
    resistances: [nonmagical piercing]
    counters: {legendary: 2/round}
    items: [Drake scale x3]
    abilities:
      - {name: Multiattack, multiattack: [Bite, Claw, Claw]}
      - {name: Bite, attack: +6, damage: 1d10+4 piercing plus 1d4 fire}
      - {name: Claw, attack: +6, damage: 1d6+4 slashing, on_hit: {save: str 13, condition: prone}}
      - {name: Breath, save: dex 13, damage: 6d6 fire, half: yes, uses: recharge 5}
      - {name: Tail, kind: legendary, cost: 1 legendary, attack: +6, damage: 1d8 bludgeoning}
  - name: Fallen Knight
    type: humanoid
    cr: 3
    hp: 58
    ac: 18
    str: 17
    con: 14
    cha: 14
    saves: {con: +4, wis: +2}
    immunities: [frightened]
    items: [6d10 gp, Blackened plate]
    abilities:
      - {name: Multiattack, multiattack: [Greatsword, Greatsword]}
      - {name: Greatsword, attack: +5, damage: 2d6+3 slashing}
      - {name: Dread oath, kind: bonus, save: wis 12, condition: frightened ends=end of=user, uses: 1/short}
  - name: Barrow Wight
    type: undead
    cr: 3
    hp: 54
    ac: 14
    str: 15
    dex: 13
    con: 16
    resistances: [necrotic, nonmagical slashing, nonmagical piercing]
    immunities: [poison, poisoned, exhaustion]
    items: [8d10 gp, Grave torc]
    abilities:
      - {name: Multiattack, multiattack: [Old blade, Cold hand]}
      - {name: Old blade, attack: +4, damage: 1d8+2 slashing}
      - {name: Cold hand, attack: +4, damage: 2d6 necrotic, on_hit: {save: con 13, drain: yes}}
  - name: Fen Hag
    type: fey
    cr: 4
    hp: 75
    ac: 15
    str: 16
    con: 15
    wis: 14
    cha: 16
    magic_resistance: yes
    items: [Bottled voice, 10d10 gp]
    abilities:
      - {name: Multiattack, multiattack: [Nails, Nails]}
      - {name: Nails, attack: +5, damage: 2d6+3 slashing}
      - {name: Evil eye, kind: bonus, save: cha 13, condition: hexed -2 by=user secret=yes, uses: 2}
      - {name: Into the mist, condition: invisible by=user, uses: 1}

  # CR 5 and up
  - name: Bridge Troll
    type: giant
    cr: 5
    hp: 95
    ac: 14
    str: 19
    dex: 12
    con: 19
    int: 7
    regeneration: {hp: 8, unless: [acid, fire], undying: yes}
    items: [12d10 gp, Toll box]
    abilities:
      - {name: Multiattack, multiattack: [Rake, Rake, Tusks]}
      - {name: Rake, attack: +7, damage: 2d6+4 slashing}
      - {name: Tusks, attack: +7, damage: 1d8+4 piercing}
  - name: Quarry Giant
    type: giant
    cr: 6
    hp: 125
    ac: 16
    str: 22
    dex: 9
    con: 19
    saves: {con: +7}
    items: [20d10 gp]
    abilities:
      - {name: Multiattack, multiattack: [Maul, Maul]}
      - {name: Maul, attack: +9, damage: 3d8+6 bludgeoning}
      - {name: Boulder, attack: +9, range: ranged, damage: 4d8+6 bludgeoning, on_hit: {save: str 16, condition: prone}}
  - name: Storm Caller
    type: humanoid
    cr: 7
    hp: 88
    ac: 15
    dex: 14
    int: 18
    wis: 14
    saves: {con: +4, int: +7, wis: +5}
    resistances: [lightning, thunder]
    counters: {storm: 5}
    items: [25d10 gp, Copper rod]
    abilities:
      - {name: Multiattack, multiattack: [Arc, Arc]}
      - {name: Arc, attack: +7, range: ranged, damage: 3d8+4 lightning}
      - {name: Forked bolt, save: dex 15, damage: 8d6 lightning, half: yes, cost: 2 storm}
      - {name: Thunderclap, save: con 15, damage: 3d6 thunder, condition: stunned ends=end, cost: 1 storm}
  - name: Basalt Sentinel
    type: construct
    cr: 9
    hp: 160
    ac: 18
    str: 22
    dex: 7
    con: 20
    int: 3
    magic_resistance: yes
    resistances: [nonmagical bludgeoning, nonmagical piercing, nonmagical slashing]
    vulnerabilities: [thunder]
    immunities: [poison, psychic, charmed, frightened, paralyzed, petrified, poisoned]
    abilities:
      - {name: Multiattack, multiattack: [Fist, Fist]}
      - {name: Fist, attack: +10, damage: 4d8+6 bludgeoning}
      - {name: Stone gaze, kind: bonus, save: con 16, condition: restrained save=con:16, uses: recharge 5}
  - name: Cinder Dragon
    type: dragon
    cr: 13
    hp: 207
    ac: 18
    str: 23
    dex: 12
    con: 21
    int: 14
    wis: 13
    cha: 18
    saves: {dex: +6, con: +10, wis: +6}
    immunities: [fire, frightened]
    counters: {legendary: 3/round, legendary resistance: 3}
    items: [4d6*100 gp, Ember heart, Dragon scale x6]
    abilities:
      - {name: Multiattack, multiattack: [Bite, Claw, Claw]}
      - {name: Bite, attack: +11, damage: 2d10+6 piercing plus 2d6 fire}
      - {name: Claw, attack: +11, damage: 2d6+6 slashing}
      - {name: Cinder breath, save: dex 18, damage: 12d6 fire, half: yes, uses: recharge 5, text: A 60-foot cone.}
      - {name: Roar, kind: bonus, save: wis 17, condition: frightened save=wis:17, uses: 1}
      - name: Tail
        kind: legendary
        cost: 1 legendary
        attack: +11
        damage: 2d8+6 bludgeoning
        on_hit: {save: str 19, condition: prone}
      - {name: Pounce, kind: legendary, cost: 1 legendary, multiattack: [Claw], text: It first moves half its speed.}
      - name: Ash cloud
        kind: legendary
        cost: 2 legendary
        save: con 18
        condition: blinded ends=end
        text: All within 15 feet.
