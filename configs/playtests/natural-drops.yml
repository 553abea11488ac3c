# With no controller, `odds` tests the server's natural drops against Java Edition's.
name: The server's natural drops match Java Edition's odds
players: [Alex]
controller: false
seed: 1
steps:
  - mine: { player: Alex, block: lapis_ore, enchantments: { fortune: 3, efficiency: 5 }, times: 20 }
  - expect: { player: Alex, odds: true }
