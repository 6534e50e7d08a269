// The page's work on one input: the solver, with a budget to suit, and meanwhile the beginning of the run.
/* exported Solving, BUDGETS, isOutOfReach */
"use strict";

/** In states. The least is enough to see that a length beyond the solver's reach is not plainly wrong. */
const BUDGETS = { least: 40_000, usual: 2_000_000, most: 16_000_000 };
/** The solver's memory is full before it reaches a length of so many digits. */
const DIGITS_IN_REACH = 20_000;

/** @param {Claim} claim */
function isOutOfReach({ length, longerThan }) {
  return ((length ?? longerThan)?.log10 ?? 0) > DIGITS_IN_REACH;
}

/** A result that gives only a length promises a path, which is worth the whole budget. @param {Input} input */
function budgetFor({ claim, route, fault }) {
  if (route) return BUDGETS.usual;
  if (isOutOfReach(claim)) return BUDGETS.least;
  return claim.length && !claim.listed && !fault ? BUDGETS.most : BUDGETS.usual;
}

class Solving {
  /** None until the solver has begun. @type {Verdict | null} */
  verdict = null;
  budget = 0;
  /** How many are at work. */
  jobs = 0;
  ending = new AbortController();

  /** @param {Input} input @param {(route: FoldedRoute) => void} found told of a route to draw @param {() => void} progressed */
  constructor(input, found, progressed) {
    this.input = input;
    this.found = found;
    this.progressed = progressed;
  }

  get canGoFurther() {
    return this.budget < BUDGETS.most;
  }

  start() {
    const { maze, route, fault, inferred } = this.input;
    // A pasted path is solved too: it may be legal and yet not the shortest.
    if (!route || !(fault || inferred)) this.solve(budgetFor(this.input));
    const lacksPath = () => !route && this.verdict?.kind !== "path";
    if (lacksPath()) this.run(beginningOfRun(new Moves(maze)), (beginning) => lacksPath() && this.found(beginning));
  }

  solve(budget = BUDGETS.most) {
    [this.budget, this.verdict] = [budget, null];
    this.run(search(new Moves(this.input.maze), budget), (verdict) => {
      this.verdict = verdict;
      if (!this.input.route && verdict.kind === "path") this.found(verdict.route);
    });
  }

  /** @template T @param {Generator<T | void, T | null>} job @param {(result: T) => void} report */
  run(job, report) {
    this.jobs++;
    runInSlices(job, this.ending.signal, (result, done) => {
      if (done) this.jobs--;
      if (result) report(result);
      this.progressed();
    });
  }
}
