# The conditions of the rules. What is written here always holds, and any typed terms are added to it.
standard:
  blinded: {dis: [attacks], adv: [against]}
  dodging: {dis: [against], adv: [dex], unless: [incapacitated, grappled, restrained]}
  exhaustion: {per_level: -2}
  frightened: {dis: [attacks, checks]}
  grappled: {dis: [others]}
  incapacitated: {incapacitates: true, dis: [initiative]}
  invisible: {adv: [attacks, initiative], dis: [against]}
  paralyzed: {incapacitates: true, dis: [initiative], adv: [against], fails: [str, dex], helpless: true}
  petrified:
    {incapacitates: true, dis: [initiative], adv: [against], fails: [str, dex], resist: [all], immune: [poisoned]}
  poisoned: {dis: [attacks, checks]}
  prone: {dis: [attacks, ranged], adv: [melee]}
  restrained: {dis: [attacks, dex], adv: [against]}
  stunned: {incapacitates: true, dis: [initiative], adv: [against], fails: [str, dex]}
  unconscious:
    {incapacitates: true, dis: [initiative], adv: [against], fails: [str, dex], helpless: true, brings: [prone]}

# Words that bring their terms with them. The terms are copied in when one is marked, and typed terms win.
words:
  - {name: raging, effect: {resist: [bludgeoning, piercing, slashing], adv: [str]}}
  - {name: reckless, effect: {adv: [attacks, against]}, ends: start}
  - {name: shield, effect: {ac: 5}, ends: start}
  - {name: half cover, effect: {ac: 2, saves: [[dex, 2]], family: cover}}
  - {name: cover, effect: {ac: 2, saves: [[dex, 2]], family: cover}}
  - {name: three-quarters cover, effect: {ac: 5, saves: [[dex, 5]], family: cover}}
  - {name: blessed, dice: "+1d4"}
  - {name: bane, dice: "-1d4"}
  - {name: hasted, effect: {ac: 2, adv: [dex]}}
  - {name: slowed, effect: {ac: -2, saves: [[dex, -2]]}}
  - {name: faerie fire, effect: {adv: [against]}}
  - {name: evasion, effect: {evasion: true}}
  - {name: war caster, effect: {adv: [concentration]}}
  - {name: dodging, ends: start}
