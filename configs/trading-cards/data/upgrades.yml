# yaml-language-server: $schema=../../schemas/card-upgrades.json
# An upgrade exchanges spare cards for a random better one. Both are written as rarity:count:series.
# Paying from the inventory needs the data pack. Shiny cards are never taken.

common-to-uncommon:
  required: common:8:default
  result: uncommon:1:default

uncommon-to-rare:
  required: uncommon:8:default
  result: rare:1:default

rare-to-very-rare:
  required: rare:8:default
  result: very-rare:1:default

very-rare-to-legendary:
  required: very-rare:5:default
  result: legendary:1:default
