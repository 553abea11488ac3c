# yaml-language-server: $schema=../../schemas/card-drop-pools.json
# A pool gives one kind of mob its own cards, in place of the weights in chances.yml.

creeper:
  # Only for mobs with this name:
  # namecheck: Gerald
  drops:
    enabled: false
    # The chance out of 100,000. Leave it out to use the chance of the mob's group.
    dropchance: 25000
    # The minimum and maximum number of cards.
    dropmin: 1
    dropmax: 1
    # Weights. card_<id> is that card, and rarity_<id> is any active card of that rarity.
    card_creeper: 9
    rarity_rare: 1
