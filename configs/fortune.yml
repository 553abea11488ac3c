# yaml-language-server: $schema=schemas/fortune.json
# What blocks yield at Fortune level L. A yield replaces the natural drop, and a block without one keeps
# its natural drop. `dropwright odds break BLOCK --fortune 3` shows the result beside vanilla's.
#
# Amount (set at most one formula; the default is 1):
#   amount: 2                                        always 2
#   uniform:  { min, max }                           min to max, whatever the level
#   weighted: { min, maxBase }                       min to maxBase; with chance L/(L+2), to maxBase × (L+1)
#   binomial: { min, minRolls, chance }              min, plus successes in minRolls (3) + L rolls at chance (4 in 7)
#   discrete: { min, maxBase }                       min to maxBase + L
#   oreDrops: { min, max }                           min to max, times Java Edition's multiplier for ores
#   uniformBonus: { min, max, perLevel }             min to max, plus 0 to L × perLevel (1)
#   cap: 4                                           with any of them: never more than 4
# Chance (set at most one formula; by default the item always drops):
#   chance: 0.02                                     0 to 1, or a list with one for each level
#   bonusChanceDivisor: { divisorBase, divisorSubtractPerLevel }     1 in divisorBase − L × the step
#   bonusChanceFixed:   { chanceBase, addedChancePerLevel }          chanceBase + L × the step
#   otherwise: { item: ... }                         what drops when the chance fails

# The yields to start from:
#   java-edition   vanilla's own
#   pocketmine     PocketMine's, which pay less: 1.9 diamonds on average with Fortune III, against 2.2
#   none           only the blocks below
preset: java-edition

# An entry here replaces the preset's yield for that block. These examples show PocketMine's five formulas.
# To use one, remove the "# " before its lines.
blocks:
  # diamond_ore:
  #   - { item: diamond, weighted: { min: 1, maxBase: 1 } }
  # carrots:
  #   - { item: carrot, binomial: { min: 1 } }
  # melon:
  #   - { item: melon_slice, discrete: { min: 3, maxBase: 7 }, cap: 9 }
  # gravel:
  #   - item: flint
  #     bonusChanceDivisor: { divisorBase: 10, divisorSubtractPerLevel: 3 }
  #     otherwise: { item: gravel }
  # coal_ore:
  #   - { item: coal, oreDrops: { min: 1, max: 1 } }
  #   - { item: diamond, bonusChanceFixed: { chanceBase: 0.001, addedChancePerLevel: 0.001 } }
