name: Nothing is earned for free
players: [Alex, Sam]
# Each yield is an item that the block never drops by itself.
config:
  fortune.yml:
    blocks:
      diamond_ore: [{ item: emerald }]
      wheat: [{ item: emerald }]
      oak_leaves: [{ item: emerald }]
  trading-cards/settings/chances.yml: { hostile-chance: 100000 }
steps:
  - mine: { player: Alex, block: diamond_ore, tool: wooden_pickaxe, enchantments: { efficiency: 5 } }
  - mine: { player: Alex, block: "wheat[age=6]" }
  - mine: { player: Alex, block: "oak_leaves[persistent=true]", tool: shears }
  - expect: { player: Alex, item: emerald, count: 0 }

  # Only the break without Silk Touch, which consumes the ore, pays the yield.
  - mine: { player: Alex, block: diamond_ore, enchantments: { silk_touch: 1 } }
  - place: { player: Alex, item: diamond_ore }
  - dig: { player: Alex, enchantments: { silk_touch: 1 } }
  - expect: { player: Alex, item: emerald, count: 0 }
  - place: { player: Alex, item: diamond_ore }
  - dig: { player: Alex }
  - expect: { player: Alex, item: emerald, count: 1 }

  - gamemode: { player: Sam, mode: creative }
  - mine: { player: Sam, block: diamond_ore }
  - kill: { player: Sam, mob: zombie }
  - expect: { player: Sam, item: emerald, count: 0 }
  - expect: { player: Sam, cards: 0 }
