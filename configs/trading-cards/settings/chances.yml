# yaml-language-server: $schema=../../schemas/card-chances.json
# A kill is rolled in two steps: whether a card drops, and then its rarity.
# `dropwright odds kill zombie` shows the resulting odds.

# Step 1: of 100,000 kills in each mob group, how many drop a card. 20000 is 20%.
hostile-chance: 20000
neutral-chance: 5000
passive-chance: 1000
boss-chance: 100000
# For mobs that rules.yml moves to the group "all". They also need "all" weights below.
all-chance: 5000

# When true, every boss drops this rarity, whatever the weights say.
boss-drop: false
boss-drop-rarity: legendary

# Of 100,000 cards that have a shiny version, how many are shiny.
shiny-version-chance: 1000

# Step 2: weights, which are not percentages. A rarity's chance is its weight divided by the group's total, so a
# hostile mob's card is rare 1000 times in 121011. A rarity never drops from a group that it leaves out.
common:
  hostile: 100000
  neutral: 100000
  passive: 100000
uncommon:
  hostile: 20000
  neutral: 10000
  passive: 5000
rare:
  hostile: 1000
  neutral: 500
very-rare:
  hostile: 10
  boss: 100000
legendary:
  hostile: 1
  boss: 50000
