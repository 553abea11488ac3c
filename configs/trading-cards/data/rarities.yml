# yaml-language-server: $schema=../../schemas/card-rarities.json
# The rarities, from the most common up. How often each drops is in settings/chances.yml.
# "rewards" are commands, run once for a player who has found every card of the rarity.
# The prices are the shop's, in coins, and a card can set its own. Without a price, a card is not bought or sold.

rarities:
  common:
    display-name: "&7Common"
    default-color: "&7"
    buy-price: 20
    sell-price: 1
    rewards: []
    # rewards:
    #   - "give %player% minecraft:emerald 8"
  uncommon:
    display-name: "&aUncommon"
    default-color: "&a"
    buy-price: 100
    sell-price: 5
    rewards: []
  rare:
    display-name: "&bRare"
    default-color: "&b"
    buy-price: 500
    sell-price: 25
    rewards: []
  very-rare:
    display-name: "&dVery Rare"
    default-color: "&d"
    buy-price: 2500
    sell-price: 125
    rewards: []
  legendary:
    display-name: "&6Legendary"
    default-color: "&6"
    buy-price: 10000
    sell-price: 500
    rewards: []
