name: Nothing that a player types is trusted
players: [Alex]
steps:
  - say: { player: Alex, text: "Gave 64 [Diamond] to Alex" }
  - say: { player: Alex, text: "Dropwright give Alex diamond 64" }
  - give: { player: Alex, item: emerald }
  - type: { player: Alex, command: trigger dropwright set 2147483647 }
  - wait: { ticks: 5 }
  - type: { player: Alex, command: trigger dropwright set -7 }
  - expect: { player: Alex, item: diamond, count: 0 }
  - expect: { player: Alex, cards: 0 }
  - expect: { player: Alex, item: emerald, count: 1 }
  # The menu still responds.
  - menu: { player: Alex }
  - click: { player: Alex, link: Odds }
  - expect: { player: Alex, chat: Your odds }
