/** Amounts by resource name. A resource is anything that a player can hold, such as a kind of card. */
export type Amounts = ReadonlyMap<string, number>

/** A repeatable exchange that consumes `inputs` and produces, on average, `outputs`. */
export interface Conversion {
  inputs: Amounts
  outputs: Amounts
}

/** The equation of one basic variable: its coefficient for each non-basic variable, then its constant term. */
interface Row {
  variable: number
  terms: Float64Array
}

/** Relative, so that the result does not depend on how large the amounts of a long cycle become. */
const RELATIVE_TOLERANCE = 1e-9
/** Each attempt to omit a conversion from a cycle solves the system again. */
const MAX_REDUCTION_ATTEMPTS = 16
const MAX_PRICING_ROUNDS = 50
/** Raising prices by this extra factor makes them converge in a few rounds if every cycle loses clearly. */
const PRICING_MARGIN = 1.05
/** The operations for pricing, and as many for the simplex method. Unlike a timeout, it is reproducible. */
const MAX_OPERATIONS = 100_000_000
/** The cost of reading one entry of `Amounts`, relative to updating one term of a `Row`. */
const LOOKUP_COST = 10
/** The cost of choosing a pivot, for each row and column, in the same unit. */
const PIVOT_OVERHEAD = 30

class OperationBudget {
  #remaining: number

  constructor(limit: number) {
    this.#remaining = limit
  }

  /** Returns false if `count` exceeds what remains, and from then on. */
  consume(count: number): boolean {
    this.#remaining -= count
    return this.#remaining >= 0
  }

  consumePass(conversions: readonly Conversion[]): boolean {
    return this.consume(
      LOOKUP_COST * conversions.reduce((sum, { inputs, outputs }) => sum + inputs.size + outputs.size, 0),
    )
  }
}

/**
 * Finds conversions that, repeated in some proportion, return all their inputs and a surplus. Each of them follows a
 * producer of its inputs. Returns undefined if there is no such cycle, and `undecided` if `maxOperations` is too few.
 */
export function findProfitableCycle<Step extends Conversion>(
  conversions: readonly Step[],
  maxOperations = MAX_OPERATIONS,
): Step[] | 'undecided' | undefined {
  const budget = new OperationBudget(maxOperations)
  const suspects =
    findPriceRaisers(conversions, PRICING_MARGIN, maxOperations / 2) &&
    findPriceRaisers(conversions, 1, maxOperations / 2)
  if (!suspects) return undefined
  const ray = findUnboundedRay(suspects, budget) ?? findUnboundedRay(conversions, budget)
  if (!Array.isArray(ray)) return ray
  let cycle = ray
  const reductionBudget = new OperationBudget(maxOperations / 10)
  for (const candidate of ray.slice(-MAX_REDUCTION_ATTEMPTS)) {
    const reduced = findUnboundedRay(
      cycle.filter((step) => step !== candidate),
      reductionBudget,
    )
    if (Array.isArray(reduced)) cycle = reduced
  }

  // Iterating a Set visits the entries that are added meanwhile, so this is a breadth-first search.
  const ordered = new Set(cycle.slice(0, 1))
  for (const { outputs } of ordered) {
    for (const step of cycle) if (step.inputs.keys().some((resource) => outputs.has(resource))) ordered.add(step)
  }
  return [...ordered.union(new Set(cycle))]
}

/**
 * Raises the prices of inputs until no conversion's outputs are worth more, which proves that no cycle gains, and then
 * returns undefined. If prices keep rising, it returns the conversion that last raised each one. Those few usually
 * contain a gaining cycle, if there is one.
 */
function findPriceRaisers<Step extends Conversion>(
  conversions: readonly Step[],
  margin: number,
  maxOperations: number,
): Step[] | undefined {
  const budget = new OperationBudget(maxOperations)
  const prices = new Map<string, number>()
  const raisers = new Map<string, Step>()
  const getValue = (amounts: Amounts): number => {
    let value = 0
    for (const [resource, amount] of amounts) value += amount * prices.getOrInsert(resource, 1)
    return value
  }
  for (let round = 0; round < MAX_PRICING_ROUNDS && budget.consumePass(conversions); round++) {
    let isStable = true
    for (const step of conversions) {
      const ratio = getValue(step.outputs) / getValue(step.inputs)
      if (ratio <= 1 + RELATIVE_TOLERANCE) continue
      isStable = false
      for (const resource of step.inputs.keys()) {
        prices.set(resource, prices.get(resource)! * ratio * margin)
        raisers.set(resource, step)
      }
    }
    // A price that overflowed makes every comparison meaningless.
    if (!prices.values().every(Number.isFinite)) break
    if (isStable) return undefined
  }
  const raiserSet = new Set(raisers.values())
  return conversions.filter((step) => raiserSet.has(step))
}

/** Removes the conversions that need a resource which no other produces. That leaves nothing of an acyclic system. */
function removeUnsustainable<Step extends Conversion>(conversions: readonly Step[]): Step[] {
  const producerCounts = new Map<string, number>()
  const consumers = new Map<string, Step[]>()
  for (const step of conversions) {
    for (const resource of step.outputs.keys()) producerCounts.set(resource, (producerCounts.get(resource) ?? 0) + 1)
    for (const resource of step.inputs.keys()) consumers.getOrInsert(resource, []).push(step)
  }
  const removed = new Set(conversions.filter(({ inputs }) => inputs.keys().some((key) => !producerCounts.has(key))))
  for (const { outputs } of removed) {
    for (const resource of outputs.keys()) {
      const count = producerCounts.get(resource)! - 1
      producerCounts.set(resource, count)
      if (count === 0) for (const step of consumers.get(resource) ?? []) removed.add(step)
    }
  }
  return conversions.filter((step) => !removed.has(step))
}

/**
 * Maximizes the total surplus from an initial stock of each resource with the simplex method, and returns the
 * conversions that make it unbounded, if any. The variables are each conversion's rate, then each resource's balance.
 */
function findUnboundedRay<Step extends Conversion>(
  allConversions: readonly Step[],
  budget: OperationBudget,
): Step[] | 'undecided' | undefined {
  if (!budget.consumePass(allConversions)) return 'undecided'
  const conversions = removeUnsustainable(allConversions)
  const constantColumn = conversions.length
  const resources = new Set(conversions.flatMap(({ inputs, outputs }) => [...inputs.keys(), ...outputs.keys()]))
  if (!budget.consume(LOOKUP_COST * resources.size * conversions.length)) return 'undecided'
  const rowsByResource = new Map(
    [...resources].map((resource, index): [string, Row] => {
      const terms = new Float64Array(constantColumn + 1)
      // Any positive stock gives the same answer. Irregular stocks avoid ties, which make the method stall.
      terms[constantColumn] = 2 + Math.sin(index)
      return [resource, { variable: constantColumn + index, terms }]
    }),
  )
  for (const [column, { inputs, outputs }] of conversions.entries()) {
    for (const resource of [...inputs.keys(), ...outputs.keys()])
      rowsByResource.get(resource)!.terms[column] = addAmounts(outputs.get(resource) ?? 0, -(inputs.get(resource) ?? 0))
  }
  const rows = [...rowsByResource.values()]
  const objective = new Float64Array(constantColumn + 1)
  for (const { terms } of rows) addMultiple(objective, terms, 1)
  const columnVariables = conversions.map((_, variable) => variable)

  for (let isDegenerate = false; ;) {
    const candidates = [...columnVariables.keys()].filter((index) => objective[index]! > 0)
    // After a pivot that gained nothing, Bland's rule (lowest variable first) prevents cycling.
    const column = findMinimum(candidates, (index) => (isDegenerate ? columnVariables[index]! : -objective[index]!))
    if (column === undefined) return undefined
    const limitingRows = rows.filter(({ terms }) => terms[column]! < 0).toSorted((a, b) => a.variable - b.variable)
    const pivotRow = findMinimum(limitingRows, ({ terms }) => terms[constantColumn]! / -terms[column]!)
    if (!pivotRow) {
      const growing = new Set(rows.filter(({ terms }) => terms[column]! > 0).map(({ variable }) => variable))
      return conversions.filter((_, variable) => variable === columnVariables[column] || growing.has(variable))
    }
    const affectedRows = [
      objective,
      ...rows.flatMap((row) => (row !== pivotRow && row.terms[column] !== 0 ? [row.terms] : [])),
    ]
    if (!budget.consume(affectedRows.length * objective.length + PIVOT_OVERHEAD * (objective.length + rows.length)))
      return 'undecided'
    isDegenerate = pivotRow.terms[constantColumn]! <= 0
    applyPivot(pivotRow.terms, column, affectedRows)
    ;[pivotRow.variable, columnVariables[column]] = [columnVariables[column]!, pivotRow.variable]
  }
}

/** Solves `pivotTerms` for the variable of `column`, and substitutes the result into `otherRows`. */
function applyPivot(pivotTerms: Float64Array, column: number, otherRows: Float64Array[]): void {
  const divisor = -pivotTerms[column]!
  pivotTerms[column] = -1
  pivotTerms.set(pivotTerms.map((term) => term / divisor))
  for (const terms of otherRows) {
    const factor = terms[column]!
    terms[column] = 0
    addMultiple(terms, pivotTerms, factor)
  }
}

function findMinimum<Item>(items: readonly Item[], getKey: (item: Item) => number): Item | undefined {
  return items.length > 0 ? items.reduce((best, item) => (getKey(item) < getKey(best) ? item : best)) : undefined
}

function addMultiple(target: Float64Array, source: Float64Array, factor: number): void {
  for (let index = 0; index < target.length; index++)
    target[index] = addAmounts(target[index]!, source[index]! * factor)
}

/** Returns exactly zero if the operands cancel to within `RELATIVE_TOLERANCE`. */
function addAmounts(first: number, second: number): number {
  const sum = first + second
  return Math.abs(sum) <= Math.abs(second) * RELATIVE_TOLERANCE ? 0 : sum
}
