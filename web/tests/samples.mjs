// Mazes and paths for the tests and the benchmark. The long mazes were found by `search --anneal`.

export const THREE_STEPS = "normal: W0->S0, S1->W1; nx: (none); ny: N0->N1";
export const THREE_STEP_PATH = "(0,1,E0) -> (1,0,N0) -> (1,0,N1) -> (0,1,E1)";
export const FOUR_BLOCK = "normal: (none); nx: (none); ny: W0->C0, C0->W1; zero: E1->W1, W0->E0";
export const LENGTH_212 =
  "normal: E1->W0, E2->N0, W0->S2, W3->E0, N1->S3, N2->S1, N3->W1, S0->W2, S1->E3; nx: E1->E2, E2->E3; ny: N2->N0";
export const LENGTH_1490 =
  "normal: E1->W1, E3->N2, W0->E2, W2->S0, W4->S4, N0->E4, N3->W0, N4->S3, S1->W3, S2->N1, S3->W1; nx: E3->E0; ny: N0->N4, N4->N2";
export const LENGTH_153874 =
  "normal: E1->S0, E4->N4, W0->E5, W2->E3, W3->S3, W5->E2, N1->S2, N2->E0, N3->S1, S0->W1, S4->N5, S5->W4; " +
  "nx: E4->E2; ny: N1->N0, N2->N4, N3->N5";
export const LENGTH_1607813 =
  "normal: E1->S5, E2->N4, W0->N6, W3->E6, W4->E5, W5->S3, W6->E7, W7->S7, N0->S6, N6->E4, N7->S0, S1->W2, S2->N1, " +
  "S3->E3, S4->S2, S5->W1; nx: E2->E6; ny: N0->N2, N6->N5, N7->N1";
export const LENGTH_8901348 =
  "normal: E0->N3, E1->S5, W2->E5, W3->E2, W4->S0, W5->S6, W6->S2, N0->S4, N2->E4, N4->E3, N6->E6, S1->W0, S3->N1, " +
  "S5->W1; nx: E0->E2; ny: N0->N1, N2->N5, N4->N0, N6->N3";

/** 65,251,031,006,018,648,339,749 steps, which meet 155 walls. */
export const DIGITS_23 =
  "normal: E1->W1, E2->W5, E5->N2, W0->E4, W3->S0, W4->E3, W6->S4, N0->E0, N3->E6, N4->S5, N5->S3, S1->N6, S2->N1, S3->E1, S6->W2; nx: E2->E3, E5->E6; ny: N0->N6, N4->N1, N5->N2";
/** 4.62e1079 steps, which meet 4,193 walls. */
export const DIGITS_1080 =
  "normal: E0->N3, E1->W1, E3->W0, E8->N5, W2->E7, W4->S8, W5->E2, W6->N4, W7->E4, N0->E6, N2->S0, N4->S2, N8->E5, S0->E1, S1->W8, S3->N7, S5->N6, S6->W3, S7->N1; nx: E0->E8, E3->E6, E8->E7; ny: N2->N6, N4->N3, N8->N4";
/** Its remainders look random, and it is still running at a million digits. */
export const CHAOTIC =
  "normal: E1->W1, E9->N3, E10->W11, E11->N0, W0->S2, W2->E8, W3->E5, W4->S11, W5->S4, W6->S1, W7->E4, W8->E0, N1->E3, N2->S7, N4->S5, N5->S9, N7->E7, N9->E6, N11->E2, S0->W10, S1->E1, S3->N10, S6->N8, S8->W9, S10->N6; nx: E9->E8, E10->E7, E11->E3; ny: N2->N0, N4->N9, N5->N7, N7->N4, N9->N6, N11->N8";

/** A path alone that sweeps every block of a square with an even side: the most line that so many steps can show. */
export function serpentine(side) {
  const states = ["(0,1,E0)"];
  for (let y = 1; y < side; y += 2) {
    for (let x = 1; x < side; x++) states.push(`(${x},${y},E0)`);
    states.push(`(${side},${y},N0)`);
    for (let x = side - 1; x > 0; x--) states.push(`(${x},${y + 1},E1)`);
    states.push(`(1,${y + 1},N0)`);
  }
  for (let y = side - 1; y > 0; y--) states.push(`(1,${y},N1)`);
  return [...states, "(0,1,E1)"].join(" -> ");
}

/** A maze that doubles x so many times and then walks home, and its length. */
export function doubler(times) {
  const [normal, nx, ny] = [["W0->E2"], [], []];
  for (let i = 0; i < times; i++) {
    const [e, n] = [2 + 2 * i, 4 * i];
    normal.push(`E${e}->N${n}, S${n}->N${n + 1}, S${n + 1}->W${e}`);
    normal.push(`W${e + 1}->S${n + 2}, N${n + 2}->E${e + 1}, S${n + 3}->W${e + 2}`);
    nx.push(`E${e}->E${e + 1}`);
    ny.push(`N${n + 2}->N${n + 3}`);
  }
  const last = 2 + 2 * times;
  return {
    maze: `normal: ${normal}, E${last}->W${last}; nx: ${nx}, E${last}->E1; ny: ${ny}`,
    length: 8n * 2n ** BigInt(times) + 4n * BigInt(times) - 5n,
  };
}

/** Doubles x for ever. Its exit needs a multiple of 37, which no decider rules out. */
export const ENDLESS = `normal: W0->E2, E2->N0, S0->N1, S1->W2, W3->S2, N2->E3, S3->W2, S3->W4,
  ${Array.from({ length: 37 }, (_, i) => `E${4 + i}->W${4 + ((i + 1) % 37)}`)}; nx: E2->E3, E4->E1; ny: N2->N3`;

/** A seeded source of whole numbers below a limit. */
export function dice(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

/** Long mazes with ports added, removed or made two-way, and every third in the four-block format. */
export function mutants(count) {
  const roll = dice(3);
  const port = () => `${"EWNS"[roll(4)]}${roll(5)}->${"EWNS"[roll(4)]}${roll(5)}`;
  return Array.from({ length: count }, (_, i) => {
    const maze = [LENGTH_212, LENGTH_1490][i % 2]
      .replace(/(\w+)->(\w+),/g, (kept, from, to) => (roll(40) ? (roll(6) ? kept : `${from}-${to},`) : ""))
      .replace("normal:", `normal: ${Array.from({ length: roll(4) }, port)},`);
    return i % 3 ? maze : `${maze.replace("nx:", "nx: S0->E0, E1->S1,")}; zero: W0->N0, N1->W1`;
  });
}
