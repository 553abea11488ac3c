# yaml-language-server: $schema=../../schemas/card-general.json
# How cards look and behave. Text takes & colour codes and &#rrggbb, and must then be in quotes.

# The item used for cards, unless a card sets its own material. Choose one that is of little use.
card-material: paper
card-prefix: "&7[&fCard&7]&f "
shiny-name: Shiny

# Before Minecraft 1.21.5, the pack from "dropwright resourcepack" needs this. Later releases do not.
generate-model-data: false

display:
  # Placeholders: %prefix%, %color% (the rarity's), %name%, %shiny_prefix%, %buy_price% and %sell_price%.
  title: "%prefix%%color%%name%"
  shiny-title: "%prefix%%color%%shiny_prefix% %name%"
  # Labels of the lore lines.
  type: "Type&f: "
  info: "Info&f: "
  series: "Series&f: "
  about: "About&f: "

# A card's info wraps after about this many characters.
info-line-length: 32

# Mobs from spawners drop no cards. Only Paper marks them; elsewhere the farm limit in rules.yml does this job.
spawner-block: true

# When true, new cards go to the album, not the inventory. Each player can choose otherwise.
collector-book-enabled: false

# When true, players sell cards from their album for coins, and buy cards and packs. The prices are in data/.
shop-enabled: true

# A player killed in PvP drops the card whose id is their name, if this series has one. The chance is out of 100,000.
player-drops-card: true
player-drops-card-rarity: 100000
player-series: player

# Run a rarity's rewards (data/rarities.yml) once for a player who has found all its cards, and tell the server.
allow-rewards: true
reward-broadcast: true
