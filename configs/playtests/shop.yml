name: Spare cards sell once, and their coins survive a restart and buy a pack
players: [Alex]
config:
  trading-cards/settings/general.yml: { shop-enabled: true, collector-book-enabled: true }
  trading-cards/cards/cards.yml:
    cards:
      common:
        zombie: { series: default, sell-price: 10, buy-price: 200 }
  trading-cards/data/packs.yml:
    starter-pack: { price: 40, content: [common:2:default] }
steps:
  - give: { player: Alex, card: zombie, count: 6 }
  - menu: { player: Alex }
  - click: { player: Alex, link: Shop }
  - click: { player: Alex, link: Sell all spares }
  - expect: { player: Alex, chat: "Cards sold: 5, for 50 coins", count: 1 }

  - controller: restart
  - menu: { player: Alex }
  - click: { player: Alex, link: Shop }
  - click: { player: Alex, link: Buy pack }
  - expect: { player: Alex, chat: You have 10 coins }
  - click: { player: Alex, link: Buy pack }
  - expect: { player: Alex, chat: You need 40 coins }
  - give: { player: Alex, coins: 31 }
  - click: { player: Alex, link: Buy pack }
  - expect: { player: Alex, chat: You have 1 coin }
