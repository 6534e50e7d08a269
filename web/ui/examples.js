// The examples menu. The page solves each when it is picked.
/* exported EXAMPLES, FIRST_EXAMPLE */
"use strict";

/** @type {{title: Message, maze: string}[]} */
const EXAMPLES = [
  { title: ["exampleEmpty"], maze: "normal: (none); nx: (none); ny: (none)" },
  { title: ["exampleFirst", { length: 3 }], maze: "normal: W0->S0, S1->W1; nx: (none); ny: N0->N1" },
  ...RECORDS.map(({ nterm, length, maze }) => ({
    title: /** @type {Message} */ (["record", { nterm, length }]),
    maze,
  })),
  {
    title: ["exampleFourBlock", { length: 51 }],
    maze: "normal: E0->W1, E1->S1, W0->S0, W1->E0, W1->N1, N0->E1, S0->W0, S0->N1, S1->N0; nx: E1->S3, S2->E0; ny: N1->N0; zero: W0->N2, N3->W1",
  },
];

const FIRST_EXAMPLE = EXAMPLES[2];
