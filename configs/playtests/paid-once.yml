name: Each reward is paid exactly once
players: [Alex, Sam, Kai]
config:
  trading-cards/settings/chances.yml: { hostile-chance: 100000 }
steps:
  # The card stays pending while the inventory is full, also across a controller restart.
  - inventory: { player: Alex, free: 0 }
  - kill: { player: Alex, mob: zombie }
  - expect: { player: Alex, cards: 0 }
  - controller: restart
  - inventory: { player: Alex, free: 5 }
  - expect: { player: Alex, cards: 1 }

  # An offline player is paid at the next join, and only once.
  - leave: { player: Sam }
  - give: { player: Sam, item: emerald, count: 5 }
  - rejoin: { player: Sam }
  - expect: { player: Sam, item: emerald, count: 5 }
  - rejoin: { player: Sam }
  - expect: { player: Sam, item: emerald, count: 5 }

  # Delivery waits for the respawn, because items given to a dead player would be lost.
  - die: { player: Kai }
  - give: { player: Kai, item: emerald, count: 5 }
  - expect: { player: Kai, item: emerald, count: 0 }
  - respawn: { player: Kai }
  - expect: { player: Kai, item: emerald, count: 5 }
  - expect: { player: Alex, cards: 1 }
