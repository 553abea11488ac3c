# `edit` works on a copy of the config directory.
name: An invalid or half-saved config is never applied
players: [Alex]
steps:
  # This save removes the other yields, so it is held until the operator reloads.
  - edit: { file: fortune.yml, text: "blocks: { diamond_ore: [{ item: emerald }] }", reload: false }
  - mine: { player: Alex, block: diamond_ore }
  - expect: { player: Alex, item: emerald, count: 0 }
  - controller: reload
  - mine: { player: Alex, block: diamond_ore }
  - expect: { player: Alex, item: emerald, count: 1 }

  # One item is misspelt, so the whole file is rejected and the last valid config stays in effect.
  - edit: { file: fortune.yml, text: "blocks: { diamond_ore: [{ item: coal }], coal_ore: [{ item: cole }] }" }
  - mine: { player: Alex, block: diamond_ore }
  - expect: { player: Alex, item: emerald, count: 2 }
  - expect: { player: Alex, item: coal, count: 0 }
