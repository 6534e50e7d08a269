// What may honestly be said of a maze, given what was pasted and what the page's own solver has found.
/* exported summarize, contradiction, factsOf */
"use strict";

/**
 * @typedef {object} Summary
 * @property {Message} headline
 * @property {Message | null} remark
 * @property {string} [digits] of a length that the headline rounds
 * @property {"searchFurther" | "showShortest"} [offer] a button to show beside the remark
 * @property {boolean} [unchecked] whether it takes the command line to say more
 */

/** @param {string} digits @returns {Pick<Summary, "headline" | "digits">} */
function lengthHeadline(digits) {
  const length = formatNumber(digits);
  return { headline: ["length", { length }], digits: length === formatExact(digits) ? undefined : digits };
}

/** @param {StatedLength} length @returns {Pick<Summary, "headline" | "digits">} */
function statedHeadline({ digits, vast, short }) {
  return digits ? lengthHeadline(digits) : { headline: [vast ? "vastLength" : "length", { length: short }] };
}

/** @param {Input} input @param {FoldedRoute} route @param {Verdict | null} verdict @returns {Summary} */
function summarizePasted({ fault, inferred }, route, verdict) {
  if (fault) return { headline: ["illegalPath"], remark: ["legalPart"], offer: inferred ? undefined : "showShortest" };
  const headline = lengthHeadline(String(route.length));
  if (inferred) return { ...headline, remark: ["inferred"] };
  if (verdict?.kind === "undecided") {
    return { ...headline, remark: ["notConfirmed", { depth: verdict.depth }], offer: "searchFurther" };
  }
  if (verdict?.kind !== "path") return { ...headline, remark: ["checking"] };
  if (verdict.route.length === route.length) return { ...headline, remark: ["shortest"] };
  return { ...headline, remark: ["notShortest", { length: verdict.route.length }], offer: "showShortest" };
}

/** @param {Input} input @param {Verdict | null} verdict  none until the solver has begun @returns {Summary} */
function summarize(input, verdict) {
  if (input.route) return summarizePasted(input, input.route, verdict);
  if (verdict?.kind === "no-path") return { headline: ["noPath"], remark: ["proved"] };
  if (verdict?.kind === "path") return { ...lengthHeadline(String(verdict.route.length)), remark: ["shortest"] };
  return summarizeOpen(input.claim, verdict?.depth ?? 0, verdict?.kind !== "undecided");
}

/** While the page has no verdict of its own. @param {Claim} claim @param {number} depth up to which the page has found no path @param {boolean} solving @returns {Summary} */
function summarizeOpen(claim, depth, solving) {
  const { length, noPath, reason = "", depth: statedDepth = -1, longerThan, listed } = claim;
  const outOfReach = isOutOfReach(claim);
  /** @type {Pick<Summary, "offer" | "unchecked">} */
  const further = { offer: solving || outOfReach ? undefined : "searchFurther", unchecked: outOfReach || !solving };
  /** @type {Message} */
  const remark = [
    further.unchecked ? "stated" : "statedSoFar",
    { source: [listed ? "theRecords" : "theResult"], reason },
  ];
  if (noPath) return { headline: ["noPath"], remark, ...further };
  if (length && length.log10 > Math.log10(depth)) return { ...statedHeadline(length), remark, ...further };
  if (longerThan) return { headline: ["undecided"], remark: ["statedBound", { length: longerThan.short }], ...further };
  if (statedDepth >= depth)
    return { headline: ["undecided"], remark: ["statedDepth", { depth: statedDepth }], ...further };
  return {
    headline: [solving ? "solving" : "undecided"],
    remark: [solving ? "soFar" : "ranOut", { depth }],
    ...further,
  };
}

/** Where a result disagrees with its own path or with the solver, which of them is wrong. @param {Input} input @param {Verdict | null} verdict */
function contradiction({ claim, route, inferred }, verdict) {
  const shortest = verdict?.kind === "path" ? verdict.route.length : null;
  const { length: stated, lengthAt } = claim;
  const length = route?.length ?? shortest;
  if (claim.noPath && length !== null && !inferred) return new InputError(["wrongNoPath", { length }]);
  if (!stated || (length !== null && stated.matches(length))) return null;
  if (verdict?.kind === "no-path") return new InputError(["lengthWithoutPath", { stated: stated.text }], lengthAt);
  if (length === null) return null;
  const key = !route ? "wrongShortest" : shortest !== null && stated.matches(shortest) ? "wrongPath" : "wrongLength";
  return new InputError([key, { stated: stated.text, length: elided(formatExact(length)) }], lengthAt);
}

/** @param {Scene} scene */
function factsOf({ maze, route, itinerary, logarithmic }) {
  const facts = [say("facts", { nterm: maze.nterm, ports: maze.ports.length })];
  if (route?.beginning) facts.push(say(route.beginning === "only way" ? "beginningDrawn" : "oneWayDrawn"));
  else if (route) {
    facts.push(say("reach", { x: formatNumber(route.bounds.right, 7), y: formatNumber(route.bounds.top, 7) }));
    if (itinerary && logarithmic) facts.push(say("wallsMet", { count: itinerary.walls.length - 2 }));
  }
  if (maze.fourBlock) facts.push(say("fourBlock"));
  return facts.join(" · ");
}
