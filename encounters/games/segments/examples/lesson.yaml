# Learn to play. The manual's first battle is made from this too. `then` is what the screen shows after the keys.
encounter: wolves
seed: 1
steps:
  - keys: Space
    say: Four heroes meet a wolf pack. Space always does what the rules call for next. Here it rolls the foes' reaction.
    then: "Reaction:"
  - keys: T a Enter
    say: The top pane shows what the foes do. You have the last word, so decide that they attack.
    then: "Foes: attack"
  - keys: Space
    say: A round has five segments, listed at the top. Go on to magic.
    then: "Yet to cast: Osric and Yeva"
  - keys: a b e
    say: Everyone has a letter. An attack is `a`, then who attacks, then whom. Aim Osric, `b`, at Wolf 1, `e`.
    then: to hurt
  - keys: Enter
    say: The line below gives the odds, and nothing has happened yet. Enter rolls it.
    then: Osric casts at Wolf 1
  - keys: d f g 4 Enter
    say: The dice log shows the arithmetic. Now a rockfall deals 4 damage, `d`, to Wolf 2 and Wolf 3.
    then: Wolf 3 takes 4
  - keys: u
    say: Damage takes agility first, and then endurance. Any step can be undone, so take the rockfall back.
    then: "Undone: hit"
  - keys: c h Space p Enter
    say: Give Wolf 4 a condition, with `c`. Space ends the letters, and the start of a word is enough for prone.
    then: Wolf 4 is prone
  - keys: I b w a Enter
    say: "`I` and a letter lists what someone can use. Have Osric use Ward, `w`, on Mira."
    then: Mira is warded
  - keys: n ban Space 2 Enter
    say: Two bandits arrive. `n` brings in new foes from the bestiary.
    then: Bandit 2
  - keys: Space Enter
    say: Yeva has yet to cast. Space never skips an attack. It offers hers, and Enter rolls it.
    then: Yeva casts
  - keys: Space Space n
    say: Go on to missiles. The next Space offers everyone's shots, and `n` goes on without them.
    then: CLOSE
  - keys: Space Space A
    say: On to the brawl. Space offers everyone's attacks again. Take only the foes', with `A`.
    then: strikes
  - keys: d a 7 Enter
    say: Damage that neither agility nor endurance can take is mortal wounds. Deal 7 to Mira, and see.
    then: to die
  - keys: f Enter
    say: She is down, and rolls each round to live. In this game, whoever lasts through the brawl wins. `f` ends it.
    then: Victory
