# yaml-language-server: $schema=../../schemas/cards.json
# Cards, by rarity and then by id. Every .yml file in this directory is read, so a new set can have its own file.
# Albums identify a card by its rarity, series and id. You can change its text, but keep those three.
#
# A card can also have: about (a second text), material (its item) and custom-model-data (for a resource pack).

cards:
  common:
    zombie:
      display-name: Zombie
      series: default
      type: hostile
      has-shiny-version: true
      info: "Knocks first. It is the only manner he has left."
    skeleton:
      display-name: Skeleton
      series: default
      type: hostile
      has-shiny-version: true
      info: "No eyes, no muscles, and still a better shot than you."
    creeper:
      display-name: Creeper
      series: default
      type: hostile
      has-shiny-version: true
      info: "Has admired your house for some time, and would like a closer look."
    spider:
      display-name: Spider
      series: default
      type: neutral
      has-shiny-version: true
      info: "Perfectly reasonable until sundown."
    drowned:
      display-name: Drowned
      series: default
      type: hostile
      has-shiny-version: true
      info: "Went in after a dropped trident. Found it."
    husk:
      display-name: Husk
      series: default
      type: hostile
      has-shiny-version: true
      info: "Has been walking toward the same mirage for years."
    slime:
      display-name: Slime
      series: default
      type: hostile
      has-shiny-version: true
      info: "Solves each of its problems by becoming several smaller ones."
    silverfish:
      display-name: Silverfish
      series: default
      type: hostile
      has-shiny-version: true
      info: "The wall was load-bearing. It was also this."
    chicken:
      display-name: Chicken
      series: default
      type: passive
      has-shiny-version: true
      info: "Has never flown, but has fallen with great dignity."
    cow:
      display-name: Cow
      series: default
      type: passive
      has-shiny-version: true
      info: "Would follow you to the end of the world, or of the wheat."
    pig:
      display-name: Pig
      series: default
      type: passive
      has-shiny-version: true
      info: "Believes the carrot is getting closer."
    sheep:
      display-name: Sheep
      series: default
      type: passive
      has-shiny-version: true
      info: "Turns lawns into beds."
    squid:
      display-name: Squid
      series: default
      type: passive
      has-shiny-version: true
      info: "All that ink, and not one letter home."
    bat:
      display-name: Bat
      series: default
      type: passive
      has-shiny-version: true
      info: "Drops nothing, wants nothing, and costs you one torch in fright."
    cod:
      display-name: Cod
      series: default
      type: passive
      has-shiny-version: true
      info: "What you caught while fishing for Mending."
    dirt_hut:
      display-name: Dirt Hut
      series: default
      type: landmark
      has-shiny-version: true
      info: "Just for the first night, you said."
    carved_pumpkin:
      display-name: Carved Pumpkin
      series: halloween
      type: relic
      has-shiny-version: true
      info: "Grins at endermen so that you need not."

  uncommon:
    enderman:
      display-name: Enderman
      series: default
      type: neutral
      has-shiny-version: true
      info: "Is moving house, one block at a time. Please do not stare."
    witch:
      display-name: Witch
      series: default
      type: hostile
      has-shiny-version: true
      info: "Has a cure for everything, and shares only the causes."
    blaze:
      display-name: Blaze
      series: default
      type: hostile
      has-shiny-version: true
      info: "Twelve rods, and it will part with one at most."
    phantom:
      display-name: Phantom
      series: default
      type: hostile
      has-shiny-version: true
      info: "A gentle reminder about bedtime, with teeth."
    piglin:
      display-name: Piglin
      series: default
      type: neutral
      has-shiny-version: true
      info: "Took your gold, thought it over, and settled on gravel."
    wolf:
      display-name: Wolf
      series: default
      type: neutral
      has-shiny-version: true
      info: "Was told to sit in the first week. Is still sitting."
    fox:
      display-name: Fox
      series: default
      type: passive
      has-shiny-version: true
      info: "That is not your sword any more."
    bee:
      display-name: Bee
      series: default
      type: neutral
      has-shiny-version: true
      info: "Works all day for the flowers, and gets no cut of the honey."
    goat:
      display-name: Goat
      series: default
      type: neutral
      has-shiny-version: true
      info: "Noticed how near the edge you are standing."
    villager:
      display-name: Villager
      series: default
      type: passive
      has-shiny-version: true
      info: "Thirty-two sticks for an emerald. Do not ask what he does with them."
    wandering_trader:
      display-name: Wandering Trader
      series: default
      type: passive
      has-shiny-version: true
      info: "Crossed an ocean to sell you the fern that you are standing on."
    mineshaft:
      display-name: Abandoned Mineshaft
      series: default
      type: landmark
      has-shiny-version: true
      info: "They laid miles of track and never agreed on where to."
    black_cat:
      display-name: Black Cat
      series: halloween
      type: passive
      has-shiny-version: true
      info: "Bad luck, chiefly for creepers."

  rare:
    ghast:
      display-name: Ghast
      series: default
      type: hostile
      has-shiny-version: true
      info: "Cries like a kitten. Answers like a siege."
    iron_golem:
      display-name: Iron Golem
      series: default
      type: neutral
      has-shiny-version: true
      info: "Keeps a poppy for the children and both arms for everyone else."
    axolotl:
      display-name: Axolotl
      series: default
      type: passive
      has-shiny-version: true
      info: "Smiles the whole time that it is hunting."
    shulker:
      display-name: Shulker
      series: default
      type: hostile
      has-shiny-version: true
      info: "Lifts you up, and lets the ground finish the argument."
    breeze:
      display-name: Breeze
      series: default
      type: hostile
      has-shiny-version: true
      info: "Cannot pass a lever without trying it."
    allay:
      display-name: Allay
      series: default
      type: passive
      has-shiny-version: true
      info: "You gave it one cobblestone, and with it a purpose."
    evoker:
      display-name: Evoker
      series: default
      type: hostile
      has-shiny-version: true
      info: "Carries a charm against death and has never read the instructions."
    sniffer:
      display-name: Sniffer
      series: default
      type: passive
      has-shiny-version: true
      info: "Slept through an age, and woke up wondering where it left those seeds."
    skeleton_horseman:
      display-name: Skeleton Horseman
      series: halloween
      type: hostile
      has-shiny-version: true
      info: "A lone horse in a thunderstorm. What could be the harm?"

  very-rare:
    elder_guardian:
      display-name: Elder Guardian
      series: default
      type: hostile
      has-shiny-version: true
      info: "Has looked into your plans for the walls, and declined them."
    charged_creeper:
      display-name: Charged Creeper
      series: default
      type: hostile
      has-shiny-version: true
      info: "Was struck by lightning and took it as encouragement."
    brown_mooshroom:
      display-name: Brown Mooshroom
      series: default
      type: passive
      has-shiny-version: true
      info: "Feed it a flower, and ask no questions about the stew."
    pink_sheep:
      display-name: Pink Sheep
      series: default
      type: passive
      has-shiny-version: true
      info: "One in six hundred, and entirely unaware."
    elytra:
      display-name: Elytra
      series: default
      type: relic
      has-shiny-version: true
      info: "Someone left these on a ship in the sky. How did they get down?"

  legendary:
    ender_dragon:
      display-name: Ender Dragon
      series: default
      type: boss
      has-shiny-version: true
      info: "Ruled the end of everything, until somebody brought beds."
    wither:
      display-name: Wither
      series: default
      type: boss
      has-shiny-version: true
      info: "Three heads, one idea. And you built it yourself."
    warden:
      display-name: Warden
      series: default
      type: boss
      has-shiny-version: true
      info: "Heard you pick up this card."
    first_diamond:
      display-name: The First Diamond
      series: default
      type: relic
      has-shiny-version: true
      info: "You dug all the way round it to check for lava. You still remember where."
