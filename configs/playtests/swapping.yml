name: Swapped cards count once they are deposited, and one set pays one reward
players: [Alex, { name: Sam, beside: Alex }]
data-pack: true
config:
  # A series of two cards. Each has its own material, so that a player can toss it.
  trading-cards/data/series.yml:
    swap-test: { mode: DISABLED, rewards: ["give <player> minecraft:emerald 1"] }
  trading-cards/cards/swap-test.yml:
    cards:
      common:
        quill: { series: swap-test, material: feather }
        ink: { series: swap-test, material: ink_sac }
steps:
  - give: { player: Alex, card: quill }
  - give: { player: Sam, card: ink }
  - expect: { player: [Alex, Sam], cards: 1 }

  # They swap, and each now carries the card that the other found.
  - toss: { player: Alex, item: feather }
  - collect: { player: Sam }
  - toss: { player: Sam, item: ink_sac }
  - collect: { player: Alex }
  - expect: { player: Alex, cards: { id: ink, count: 1 } }
  - expect: { player: Sam, cards: { id: quill, count: 1 } }
  - expect: { player: [Alex, Sam], item: emerald, count: 0 }

  # The deposits complete the series for both.
  - menu: { player: [Alex, Sam] }
  - click: { player: [Alex, Sam], link: Deposit }
  - expect: { player: [Alex, Sam], chat: "Cards moved to your album: 1" }
  - expect: { player: [Alex, Sam], cards: 0 }
  - expect: { player: [Alex, Sam], item: emerald, count: 1 }

  # The reward has bound the deposited card, so the album offers nothing to take out and pass on.
  - click: { player: Alex, link: Album }
  - expect: { player: Alex, chat: "By series" }
  - expect: { player: Alex, chat: "[Take", count: 0 }
  - controller: restart
  - expect: { player: [Alex, Sam], item: emerald, count: 1 }
