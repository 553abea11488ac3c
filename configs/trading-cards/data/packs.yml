# yaml-language-server: $schema=../../schemas/card-packs.json
# Booster packs are won (rules.yml), given (`dropwright give`) or bought, for "price" coins or the "trade" cards.
# Each line is rarity:count:series. ACTIVE stands for any active series.
# Paying from the inventory needs the data pack.

starter-pack:
  display-name: "&aStarter Pack"
  price: 25
  content:
    - common:4:default
    - uncommon:1:default

explorer-pack:
  display-name: "&bExplorer Pack"
  price: 100
  content:
    - common:3:ACTIVE
    - uncommon:2:ACTIVE
    - rare:1:ACTIVE
  trade:
    - common:64:default

collector-pack:
  display-name: "&dCollector Pack"
  price: 400
  content:
    - rare:2:ACTIVE
    - very-rare:1:ACTIVE
  trade:
    - uncommon:24:default
    - rare:6:default
