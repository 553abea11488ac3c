# A season with regions, a rank, Looting, fishing, loot chests and a card that only a boss gives.
name: A season pays the right players in the right places
data-pack: true
players: [Alex, Sam, { name: Kim, at: { x: 0, z: 0 } }]
seed: 1
config:
  # The chances are high, so that a few events show each rule. A zombie drops a card half of the time.
  trading-cards/settings/chances.yml: { hostile-chance: 50000 }
  trading-cards/data/series.yml:
    trophies: { display-name: Trophies, mode: DISABLED }
  trading-cards/cards/cards.yml:
    cards:
      legendary:
        wither_trophy: { display-name: Wither Trophy, series: trophies, type: boss }
      rare:
        big_catch: { display-name: Big Catch, series: trophies, type: passive }
  rules.yml:
    regions:
      spawn: { from: [-100, -100], to: [100, 100] }
    modifiers:
      - { name: No drops at spawn, region: spawn, multiplier: 0 }
      - { name: VIP, rank: vip, multiplier: 2 }
      - { name: Looting, per-looting-level: 0.5, applies-to: cards }
    sources:
      - { fish: all, chance: 0.5, card: big_catch }
      - { chest: simple_dungeon, chance: 1, card: big_catch, amount: 10 }
      - { kill: wither, chance: 1, card: wither_trophy }
steps:
  # Nothing drops at spawn, even from a boss.
  - kill: { player: Kim, mob: wither, times: 2 }
  - expect: { player: Kim, cards: 0 }

  # The VIP rank doubles the chance to 100%, and so does Looting II.
  - rank: { player: Alex, name: vip }
  - kill: { player: Alex, mob: zombie, times: 8 }
  - kill: { player: Sam, mob: zombie, enchantments: { looting: 2 }, times: 8 }
  - expect: { player: [Alex, Sam], cards: 8 }

  # Each fish pays the VIP, and a hooked cow pays nothing.
  - fish: { player: Alex, times: 4 }
  - fish: { player: Alex, hook: cow }
  - expect: { player: Alex, cards: { id: big_catch, count: 4 } }

  # A loot chest pays only when it is first opened.
  - chest: { player: Sam, table: simple_dungeon, opens: 2 }
  - expect: { player: Sam, cards: { id: big_catch, count: 10 } }

  # Only the wither gives its trophy.
  - kill: { player: Sam, mob: wither }
  - expect: { player: Sam, cards: { id: wither_trophy, count: 1 } }
  - expect: { player: Alex, cards: { id: wither_trophy, count: 0 } }
