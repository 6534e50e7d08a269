// What may honestly be said of a maze, given what was pasted and what the page's own solver has found.
/* exported summarize, contradiction, factsOf */
"use strict";

/**
 * @typedef {object} Summary
 * @property {Message} headline
 * @property {Message | null} remark
 * @property {"searchFurther" | "showShortest"} [offer] a button to show beside the remark
 */

/** @param {Input} input @param {FoldedRoute} route @param {Verdict | null} verdict @returns {Summary} */
function summarizePasted({ fault, inferred }, route, verdict) {
  if (fault) return { headline: ["illegalPath"], remark: ["legalPart"], offer: inferred ? undefined : "showShortest" };
  /** @type {Message} */
  const headline = ["length", { length: route.length }];
  if (inferred) return { headline, remark: ["inferred"] };
  if (verdict?.kind === "undecided") {
    return { headline, remark: ["notConfirmed", { depth: verdict.depth }], offer: "searchFurther" };
  }
  if (verdict?.kind !== "path") return { headline, remark: ["checking"] };
  if (verdict.route.length === route.length) return { headline, remark: ["shortest"] };
  return { headline, remark: ["notShortest", { length: verdict.route.length }], offer: "showShortest" };
}

/** @param {Input} input @param {Verdict | null} verdict  none until the solver has begun @returns {Summary} */
function summarize(input, verdict) {
  if (input.route) return summarizePasted(input, input.route, verdict);
  if (verdict?.kind === "no-path") return { headline: ["noPath"], remark: ["proved"] };
  if (verdict?.kind === "path") return { headline: ["length", { length: verdict.route.length }], remark: ["shortest"] };
  const [depth, solving] = [verdict?.depth ?? 0, verdict?.kind !== "undecided"];
  const { length = 0n, noPath, reason = "", depth: statedDepth } = input.claim;
  const offer = solving ? undefined : "searchFurther";
  if (noPath || length > depth) {
    return { headline: noPath ? ["noPath"] : ["length", { length }], remark: ["claimed", { depth, reason }], offer };
  }
  if (statedDepth !== undefined && statedDepth >= depth) {
    return { headline: ["undecided"], remark: ["claimedDepth", { depth: statedDepth }], offer };
  }
  return solving
    ? { headline: ["solving"], remark: ["soFar", { depth }] }
    : { headline: ["undecided"], remark: ["ranOut", { depth }], offer };
}

/** Where a result disagrees with its own path or with the solver, which of them is wrong. @param {Input} input @param {Verdict | null} verdict */
function contradiction({ claim, route, inferred }, verdict) {
  const shortest = verdict?.kind === "path" ? verdict.route.length : null;
  const { length: stated, lengthAt } = claim;
  const length = route?.length ?? shortest;
  if (claim.noPath && length !== null && !inferred) return new InputError(["wrongNoPath", { length }]);
  if (stated === undefined || stated === length) return null;
  if (verdict?.kind === "no-path") return new InputError(["lengthWithoutPath", { stated }], lengthAt);
  if (length === null) return null;
  const key = !route ? "wrongShortest" : stated === shortest ? "wrongPath" : "wrongLength";
  return new InputError([key, { stated: formatExact(stated), length: formatExact(length) }], lengthAt);
}

/** @param {Scene} scene */
function factsOf({ maze, route, itinerary, logarithmic }) {
  const facts = [say("facts", { nterm: maze.nterm, ports: maze.ports.length })];
  if (route) facts.push(say("reach", { x: formatNumber(route.bounds.right, 7), y: formatNumber(route.bounds.top, 7) }));
  if (itinerary && logarithmic) facts.push(say("wallsMet", { count: itinerary.walls.length - 2 }));
  if (maze.fourBlock) facts.push(say("fourBlock"));
  return facts.join(" · ");
}
