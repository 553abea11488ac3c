# yaml-language-server: $schema=../schemas/lucky-rewards.json
# An opened drop gives one reward of its tier. A reward's chance is its weight divided by the tier's total.
#
#   ITEM     material; optionally amount, display-name, lore, enchantments and custom-model-data
#   CARD     rarity; optionally amount, series, and card for one particular card
#   COMMAND  commands, with <player> for the winner; source: CONSOLE (the default) or PLAYER
#
# Any reward can have a label, which is what announcements call it.

tiers:
  common:
    - { weight: 30, type: ITEM, material: torch, amount: 24 }
    - { weight: 25, type: ITEM, material: baked_potato, amount: 12 }
    - { weight: 20, type: ITEM, material: arrow, amount: 16 }
    - { weight: 15, type: ITEM, material: iron_ingot, amount: 4 }
    - { weight: 10, type: CARD, rarity: common, amount: 2 }

  rare:
    - { weight: 30, type: ITEM, material: golden_carrot, amount: 12 }
    - { weight: 25, type: ITEM, material: experience_bottle, amount: 8 }
    - { weight: 20, type: ITEM, material: ender_pearl, amount: 4 }
    - { weight: 10, type: ITEM, material: name_tag }
    - { weight: 15, type: CARD, rarity: uncommon }

  epic:
    - { weight: 35, type: ITEM, material: diamond, amount: 3 }
    - { weight: 25, type: ITEM, material: golden_apple, amount: 2 }
    - weight: 20
      type: ITEM
      material: iron_pickaxe
      display-name: "<light_purple>Prospector's Pick"
      lore: ["<gray>It leans toward the good stuff."]
      enchantments: { fortune: 2, unbreaking: 3 }
    - { weight: 20, type: CARD, rarity: rare }

  legendary:
    - { weight: 35, type: ITEM, material: netherite_scrap, amount: 2 }
    - { weight: 25, type: ITEM, material: totem_of_undying }
    - weight: 20
      type: ITEM
      material: bow
      display-name: "<gold>Last Word"
      lore: ["<gray>Settles things at forty paces."]
      enchantments: { power: 4, infinity: 1 }
    - { weight: 20, type: CARD, rarity: very-rare }

  mythic:
    - { weight: 40, type: ITEM, material: netherite_ingot, amount: 2 }
    - { weight: 35, type: ITEM, material: enchanted_golden_apple }
    - { weight: 25, type: CARD, rarity: legendary }
    # - weight: 10
    #   type: COMMAND
    #   label: "<green>Thirty levels"
    #   commands: ["experience add <player> 30 levels"]
