# yaml-language-server: $schema=../schemas/lucky-chances.json
# The chances that a lucky drop is upgraded. `dropwright odds lucky common` shows the result in either mode.

# simple    you set the chance of each final tier, and the upgrades are spread over the taps
# advanced  you set the upgrade chance of each tap, which determines the final tier
mode: simple

# For each starting tier, the percentage of drops that end at each tier. A row adds up to 100.
simple:
  common:
    common: 31.64
    rare: 43.04
    epic: 20.25
    legendary: 4.06
    mythic: 1.01
  rare:
    rare: 33.36
    epic: 45.59
    legendary: 19.71
    mythic: 1.34
  epic:
    epic: 40.96
    legendary: 56.97
    mythic: 2.07
  legendary:
    legendary: 96.00
    mythic: 4.00
  mythic:
    mythic: 100.00

advanced:
  # The chance, from 0 to 1, that a tap upgrades a drop from this tier to the next.
  upgrade-chances:
    common: 0.55
    rare: 0.30
    epic: 0.15
    legendary: 0.05
    mythic: 0
  # Exceptions for single taps, by the tier that the drop is at and the tap's number.
  per-click:
    common:
      1: 0.80
      2: 0.50
