name: A natural drop is replaced, or left alone
players: [Alex, Sam]
config:
  fortune.yml:
    blocks:
      diamond_ore: [{ item: emerald }]
steps:
  - mine: { player: Alex, block: diamond_ore }
  - expect: { player: Alex, item: emerald, count: 1 }
  - expect: { player: Alex, item: diamond, count: 0 }

  # With no free slot, the diamond stays on the ground.
  - inventory: { player: Sam, free: 0 }
  - mine: { player: Sam, block: diamond_ore }
  - inventory: { player: Sam, free: 5 }
  - collect: { player: Sam }
  - expect: { player: Sam, item: diamond, count: 1 }
  - expect: { player: Sam, item: emerald, count: 0 }

  # While the controller is down, blocks drop their natural items.
  - controller: stop
  - mine: { player: Alex, block: diamond_ore }
  - controller: start
  - expect: { player: Alex, item: diamond, count: 1 }
  - expect: { player: Alex, item: emerald, count: 1 }
