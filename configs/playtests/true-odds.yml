# With correct odds, an `odds` check still fails for 1 seed in 1,000. More trials detect smaller errors.
name: Delivered rewards match the configured odds
players: [Alex, Sam, Kai]
seed: 1
steps:
  # These steps come first, because kills and breaks can award lucky drops that "Open all" would open too.
  - give: { player: Alex, lucky: common, count: 40 }
  - open: { player: Alex, all: true }
  - expect: { player: Alex, odds: true }
  - kill: { player: [Alex, Sam, Kai], mob: zombie, times: 50 }
  - expect: { player: [Alex, Sam, Kai], odds: true }
  - mine: { player: [Alex, Sam, Kai], block: "wheat[age=7]", enchantments: { fortune: 3 }, times: 15 }
  - expect: { player: [Alex, Sam, Kai], odds: true }
