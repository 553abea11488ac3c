# yaml-language-server: $schema=../schemas/lucky-config.json
# A lucky drop is tapped by right-click, or in the /trigger dropwright menu. Each tap fills the bar and may raise its
# tier, and one more click opens it. Text here is MiniMessage.

settings:
  # The number of taps that fill the progress bar.
  max-clicks: 5

# <tier> is the tier's name and <tc> its colour. <progress> is the bar. <clicks> and <used> count taps left and made.
display:
  name: "<tier> <tc>Lucky Drop</tc> <progress>"
  lore:
    - "<gray>Something shifts inside."
    - "<gray>Taps left: <white><clicks>"

progress:
  filled: "●"
  empty: "○"
  separator: " "

sounds:
  click: { key: block.amethyst_block.hit, volume: 1, pitch: 1.2 }
  upgrade: { key: block.note_block.chime, volume: 1, pitch: 1.4 }
  open: { key: entity.player.levelup, volume: 0.8, pitch: 1 }

# The tiers, lowest first. chances.yml and rewards.yml use these ids. A colour must be in quotes.
# "material" is what the item looks like. For a head, write PLAYER_HEAD and add its Base64 "texture".
tiers:
  common:
    display-name: "<#AAAAAA>Common"
    color: "#AAAAAA"
    material: light_gray_shulker_box
    particle: { type: crit, count: 12, offset-x: 0.4, offset-y: 0.6, offset-z: 0.4, speed: 0.05 }
  rare:
    display-name: "<#FF8C1A>Rare"
    color: "#FF8C1A"
    material: orange_shulker_box
    particle: { type: flame, count: 16, offset-x: 0.4, offset-y: 0.6, offset-z: 0.4, speed: 0.05 }
  epic:
    display-name: "<#D94DD9>Epic"
    color: "#D94DD9"
    material: magenta_shulker_box
    particle: { type: witch, count: 24, offset-x: 0.4, offset-y: 0.6, offset-z: 0.4, speed: 0.05 }
  legendary:
    display-name: "<#FFD633>Legendary"
    color: "#FFD633"
    material: yellow_shulker_box
    particle: { type: end_rod, count: 32, offset-x: 0.4, offset-y: 0.6, offset-z: 0.4, speed: 0.05 }
  mythic:
    display-name: "<#FF3030>Mythic"
    color: "#FF3030"
    material: red_shulker_box
    particle: { type: totem_of_undying, count: 64, offset-x: 0.4, offset-y: 0.6, offset-z: 0.4, speed: 0.05 }
