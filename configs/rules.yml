# yaml-language-server: $schema=schemas/rules.json
# Settings that apply across the drop systems. Saved changes apply at once.

# Ways to win a lucky drop, a booster pack or a card. Each is rolled independently, with a chance from 0 to 1.
#   kill:  mobs, or the groups hostile, neutral, passive, boss and all
#   break: blocks that are consumed (ores, ripe crops, amethyst_cluster), or the groups ores and crops
#   fish:  all
#   chest: loot tables such as simple_dungeon, or all
#   lucky: the tier that the drop starts at, or pack: an id from trading-cards/data/packs.yml, or card: a card's id
sources:
  - kill: hostile
    chance: 0.01
    lucky: common
  - kill: boss
    chance: 1
    lucky: epic
  - kill: [elder_guardian, warden]
    chance: 0.5
    pack: starter-pack
  - break: [diamond_ore, deepslate_diamond_ore, emerald_ore, deepslate_emerald_ore]
    chance: 0.02
    lucky: common

# Named boxes for modifiers. "from" and "to" are the [x, z] of opposite corners.
regions:
  # spawn: { from: [-100, -100], to: [100, 100] }

# A modifier multiplies drop chances while its conditions hold: region, dimension, biome, mob, rank and schedule.
modifiers:
  # - { name: No drops at spawn, region: spawn, multiplier: 0 }
  # - { name: VIP, rank: vip, multiplier: 1.25 }
  # - { name: Looting, per-looting-level: 0.1 }
  # - name: Double drop weekend
  #   schedule: { type: WEEKLY, active-from: saturday 00:00, active-until: monday 00:00 }
  #   multiplier: 2

# Named rewards for votes, stores and moderators: /function dropwright:grant {player:"Alex",reward:"vote",id:""}
grants:
  # vote: [{ lucky: common }, { item: emerald, amount: 4 }]
  # vip-month: [{ rank: vip, days: 30 }, { coins: 100 }]

# Moves mobs to another group: hostile, neutral, passive, boss or all.
# `dropwright odds kill MOB` shows the group that a mob is in.
mob-groups:
  # hostile: [phantom]
  # boss: [warden]

# Pity raises the chance of a card rarity after many kills without it. `dropwright odds` includes its effect.
pity:
  # rare:
  #   hard: 1000                         # a rare card is guaranteed within 1,000 kills
  #   soft: { after: 600, step: 0.002 }  # past 600 misses, each kill adds 0.2% to the chance

# After a player has made "kills" kills within "radius" blocks in "seconds" seconds, that player's rolls pause there,
# and they are told once. Bosses are exempt. Ordinary play stays below these defaults, and a mob farm exceeds them.
farm-limit:
  enabled: true
  kills: 200
  radius: 16
  seconds: 1800

# The card rarities and lucky drop tiers that are announced to all players.
announcements:
  rarities: [very-rare, legendary]
  tiers: [legendary, mythic]
  shiny: true

# The time zone of schedules, such as Europe/Berlin or America/Chicago.
time-zone: UTC
