// Finds the shortest path without walking every step, as `solve` does: Dijkstra over runs that leap over loops.
/* exported leap, Leaper, leapOn, foldWaypoints */
"use strict";

/** A state and the arc by which it came. Its counters are exact below FAR, and stand for more above. @typedef {{arc: MachineArc, a: number, b: number}} Walker */
/**
 * The end of a run.
 * @typedef {object} Waypoint
 * @property {MachineArc} arc
 * @property {bigint} a
 * @property {bigint} b
 * @property {bigint} distance
 * @property {Waypoint | null} before
 * @property {number} depth the number of waypoints before it
 * @property {number} rank among the ways of the fork at which the run ended
 * @property {number[]} steps the places of the run's moves, but for the last
 * @property {number} lastStep
 * @property {{length: number, times: bigint} | null} leapt how many of the last steps make a lap, and how often it is run
 * @property {boolean} [tied] whether another way to it is as short
 */

/** No run is long enough to bring a counter from here to zero. */
const FAR = 2n ** 29n;
const MOST_WORK_IN_A_RUN = 400_000;
const DEAD_END_STATES = 300;
/** Work is counted in states looked at. A waypoint costs this much, and more with the size of its numbers. */
const WORK_OF_A_WAYPOINT = 40;
const BYTES_OF_A_WAYPOINT = 400;
const BYTES_OF_A_NEAR_WAYPOINT = 8;
/** A browser gives a page a few gigabytes, and the folded path needs as much again. */
const MOST_LEAP_BYTES = 600e6;
const WAYPOINTS_BETWEEN_PAUSES = 128;
const WORK_BETWEEN_LEAP_PAUSES = 16_384;

/** Waypoints by distance, in a binary heap. */
class WaypointQueue {
  /** @type {Waypoint[]} */
  heap = [];

  /** @param {Waypoint} waypoint */
  push(waypoint) {
    const [{ heap }, { distance }] = [this, waypoint];
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1].distance > distance; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = waypoint;
  }

  pop() {
    const { heap } = this;
    const [nearest, last] = [heap[0], heap[heap.length - 1]];
    let at = 0;
    for (let child = 1; child < heap.length - 1; at = child, child = 2 * at + 1) {
      if (heap[child + 1].distance < heap[child].distance) child++;
      if (heap[child].distance >= last.distance) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    heap.pop();
    return nearest;
  }
}

class Leaper {
  work = 0;
  /** How many waypoints were waiting when the last were taken up. */
  waysOpen = 1;
  /** The least of each counter in the states looked at since the run's mark. */
  lowA = 0;
  lowB = 0;
  /** The last run: where it began, and the steps that it walked. @type {{before: Waypoint, steps: number[]} | null} */
  latest = null;

  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
  }

  /** @param {Walker | Waypoint} walker */
  arrived({ arc, a, b }) {
    return arc.to === this.machine.end && !a && !b;
  }

  /** Adds the live ways on to a list. @param {Walker} walker @param {Walker[]} ways */
  waysOn(walker, ways = []) {
    for (const arc of walker.arc.to.exits[zerosOf(walker.a, walker.b)]) {
      this.work++;
      if (arc === walker.arc.undo) continue;
      const [a, b] = [walker.a + arc.da, walker.b + arc.db];
      this.lowA = Math.min(this.lowA, a);
      this.lowB = Math.min(this.lowB, b);
      if (arc.live & (1 << zerosOf(a, b))) ways.push({ arc, a, b });
    }
    return ways;
  }

  /** Explores all ways side by side until one is left, and drops those that ran out. @param {Walker[]} ways */
  withoutDeadEnds(ways) {
    const queues = ways.map((way) => ({ walkers: [way], next: 0 }));
    const limit = this.work + DEAD_END_STATES * ways.length;
    let open = ways.length;
    for (let round = 0; round < DEAD_END_STATES && open > 1 && this.work < limit; round++) {
      for (const queue of queues) {
        if (open < 2 || queue.next === queue.walkers.length || this.arrived(queue.walkers[queue.next])) continue;
        this.waysOn(queue.walkers[queue.next++], queue.walkers);
        if (queue.next === queue.walkers.length) open--;
      }
    }
    return ways.filter((_, i) => queues[i].next < queues[i].walkers.length);
  }

  /** Walks to the next fork, the end, or the far end of a loop, which Brent's method notices. @param {Waypoint} before @returns {Waypoint[]} */
  run(before) {
    /** @type {Walker} */
    let walker = { arc: before.arc, a: Number(lesser(before.a, FAR)), b: Number(lesser(before.b, FAR)) };
    const [hiddenA, hiddenB] = [before.a - BigInt(walker.a), before.b - BigInt(walker.b)];
    const pause = this.work + MOST_WORK_IN_A_RUN;
    /** @type {number[]} */
    const steps = [];
    this.latest = { before, steps };
    /** @type {(way: Walker, rank: number) => Waypoint} */
    const waypointAt = ({ arc, a, b }, rank) => ({
      arc,
      a: hiddenA + BigInt(a),
      b: hiddenB + BigInt(b),
      distance: before.distance + BigInt(steps.length + 1),
      before,
      depth: before.depth + 1,
      rank,
      steps,
      lastStep: arc.places[zerosOf(walker.a, walker.b)],
      leapt: null,
    });
    let [mark, marked, span] = [walker, 0, 1];
    [this.lowA, this.lowB] = [walker.a, walker.b];
    for (;;) {
      let ways = this.waysOn(walker);
      if (ways.length > 1) ways = this.withoutDeadEnds(ways);
      const [way] = ways;
      if (ways.length !== 1 || this.arrived(way) || this.work > pause) {
        return ways.map(waypointAt);
      }
      const [da, db, length] = [way.a - mark.a, way.b - mark.b, steps.length + 1 - marked];
      // Further laps look the same while the counters that change stay above zero in every state looked at.
      if (way.arc === mark.arc && (da === 0 || this.lowA > 0) && (db === 0 || this.lowB > 0)) {
        if (da >= 0 && db >= 0) return [];
        const lapsA = da < 0 ? (hiddenA + BigInt(this.lowA - 1)) / BigInt(-da) : null;
        const lapsB = db < 0 ? (hiddenB + BigInt(this.lowB - 1)) / BigInt(-db) : null;
        const laps = lesser(lapsA ?? lapsB ?? 0n, lapsB ?? lapsA ?? 0n);
        if (laps > 0n) {
          const waypoint = waypointAt(way, 0);
          waypoint.a += laps * BigInt(da);
          waypoint.b += laps * BigInt(db);
          waypoint.distance += laps * BigInt(length);
          waypoint.leapt = { length, times: laps + 1n };
          return [waypoint];
        }
      }
      steps.push(way.arc.places[zerosOf(walker.a, walker.b)]);
      walker = way;
      if (length < span) continue;
      [mark, marked, span] = [way, steps.length, 2 * span];
      [this.lowA, this.lowB] = [way.a, way.b];
    }
  }

  /** Whether the way to one waypoint takes the earlier move where it parts from the way to another. @param {Waypoint} one @param {Waypoint} other */
  partsEarlier(one, other) {
    while (one.before && other.before && one.before !== other.before) {
      this.work++;
      if (one.depth >= other.depth) one = one.before;
      else other = other.before;
    }
    return one.rank < other.rank;
  }
}

/** @param {Machine} machine @param {Waypoint} last @returns {Generator<"unrivalled", Leapt>} */
function* foldWaypoints({ moves, backward }, last) {
  const waypoints = [];
  for (let waypoint = last; waypoint.before; waypoint = waypoint.before) waypoints.push(waypoint);
  const folder = new Folder(moves);
  for (const [count, { steps, lastStep, leapt }] of (backward ? waypoints : waypoints.toReversed()).entries()) {
    const lead = [...steps, lastStep];
    const lap = lead.splice(lead.length - (leapt?.length ?? 0));
    if (!backward) folder.add(lead);
    if (leapt) folder.add(backward ? lap.reverse() : lap, leapt.times);
    if (backward) folder.add(lead.reverse());
    if ((count + 1) % WAYPOINTS_BETWEEN_PAUSES === 0) yield "unrivalled";
  }
  return { route: folder.flush(), ordered: !backward || !waypoints.some(({ tied }) => tied) };
}

/** `ordered` tells that ties went by the rule. Only a search forward can order them. @typedef {{route: FoldedRoute | null, ordered: boolean}} Leapt */

/**
 * Gives the path, or no route as proof that there is none, or null when the work is spent. A pause with
 * "unrivalled" says that only one way is left.
 * @param {Moves} moves @param {boolean} backward @param {number} maxWork
 * @returns {Generator<"unrivalled" | void, Leapt | null>}
 */
function* leap(moves, backward, maxWork) {
  const machine = new Machine(moves, backward);
  yield* machine.makeArcs();
  yield* machine.findLiveArcs();
  return yield* leapOn(new Leaper(machine), maxWork);
}

/** @param {Leaper} leaper on a machine that knows its live arcs @param {number} maxWork @returns {ReturnType<typeof leap>} */
function* leapOn(leaper, maxWork) {
  const [{ machine }, queue] = [leaper, new WaypointQueue()];
  const origin = { a: 0n, b: 0n, distance: 0n, before: null, depth: 0, rank: 0, steps: [], lastStep: -1, leapt: null };
  queue.push({ arc: machine.entrance, ...origin });
  /** @type {Map<string, Waypoint>} */
  const settled = new Map();
  let bytes = 0;
  /** Of the waypoints that are not remembered, one stays for a while, so that a run in a circle is noticed (Brent). */
  let [watched, watchedUntil] = [{ ...queue.heap[0] }, 0];
  for (let pause = WORK_BETWEEN_LEAP_PAUSES; queue.heap.length > 0;) {
    const { distance } = queue.heap[0];
    const size = Math.ceil(log2(distance + 1n) / 8);
    // Far out, a waypoint without any rival in the queue is not remembered: its numbers would fill the memory.
    const alone = size > BYTES_OF_A_NEAR_WAYPOINT && queue.heap.length === 1;
    /** @type {Set<Waypoint>} */
    const nearest = new Set(alone ? [queue.pop()] : []);
    while (queue.heap[0]?.distance === distance) {
      const waypoint = queue.pop();
      const key = `${waypoint.arc.to.terminal} ${waypoint.a.toString(32)} ${waypoint.b.toString(32)}`;
      const rival = settled.get(key);
      bytes += BYTES_OF_A_WAYPOINT + 4 * size;
      leaper.work += WORK_OF_A_WAYPOINT + (size >> 3);
      if (rival && rival.distance < distance) continue;
      if (rival) rival.tied = waypoint.tied = true;
      if (rival && leaper.partsEarlier(rival, waypoint)) continue;
      settled.set(key, waypoint);
      nearest.add(waypoint);
      if (rival) nearest.delete(rival);
    }
    leaper.waysOpen = nearest.size + queue.heap.length;
    for (const waypoint of nearest) {
      if (leaper.arrived(waypoint)) return yield* foldWaypoints(machine, waypoint);
      if (leaper.work > maxWork || bytes > MOST_LEAP_BYTES) return null;
      if (alone && waypoint.arc === watched.arc && waypoint.a === watched.a && waypoint.b === watched.b) continue;
      for (const next of leaper.run(waypoint)) queue.push(next);
      if (alone) {
        if (waypoint.depth > watchedUntil) [watched, watchedUntil] = [{ ...waypoint }, 2 * waypoint.depth];
        waypoint.a = waypoint.b = waypoint.distance = 0n;
        bytes += BYTES_OF_A_WAYPOINT + size;
        leaper.work += WORK_OF_A_WAYPOINT + (size >> 7);
      }
      if (leaper.work < pause) continue;
      pause = leaper.work + WORK_BETWEEN_LEAP_PAUSES;
      yield alone ? "unrivalled" : undefined;
    }
  }
  return { route: null, ordered: true };
}
