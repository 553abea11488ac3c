# yaml-language-server: $schema=../../schemas/card-series.json
# Each card belongs to a series, and only cards of active series drop from mobs.
# mode: ACTIVE, DISABLED or SCHEDULED
# "rewards" are commands, run once for a player who has found every card of the series.

default:
  display-name: Field Guide
  mode: ACTIVE
  # Colours of the lore lines.
  colors: { type: "&b", info: "&e", series: "&a", about: "&c", rarity: "&6" }
  rewards: []

# Change the mode to SCHEDULED, and these cards drop in the last week of each October.
halloween:
  display-name: Lantern Nights
  mode: DISABLED
  colors: { type: "&6", info: "&5", series: "&6", about: "&5", rarity: "&6" }
  schedule:
    # DATE 2027-10-25, YEARLY 10-25, MONTHLY 25, WEEKLY friday or DAILY 18:00. Each can end with a time.
    type: YEARLY
    active-from: 10-25
    # The first moment at which the series is off again.
    active-until: 11-1
    # By default, the time zone in rules.yml.
    # time-zone: Europe/Dublin

# For cards of players, which drop in PvP. Give each the player's name as its id.
player:
  display-name: Local Legends
  mode: DISABLED
