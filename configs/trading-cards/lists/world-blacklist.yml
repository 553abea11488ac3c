# yaml-language-server: $schema=../../schemas/card-world-list.json
# Nothing is won or delivered in these worlds. With whitelist-mode, rewards are limited to these worlds.
# Use Bukkit's names (world, world_nether, world_the_end) or dimension ids (minecraft:the_end).
whitelist-mode: false
worlds: []
