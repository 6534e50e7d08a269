// The examples menu: champions that `repeated-maze search` found, and one of them in the four-block
// format. The page solves each when it is picked, so each must fit its first budget of states.
/* exported EXAMPLES, FIRST_EXAMPLE */
"use strict";

/** @type {{title: Message, maze: string}[]} */
const EXAMPLES = [
  { title: ["exampleEmpty"], maze: "normal: (none); nx: (none); ny: (none)" },
  { title: ["exampleFirst", { length: 3 }], maze: "normal: W0->S0, S1->W1; nx: (none); ny: N0->N1" },
  {
    title: ["example", { nterm: 2, length: 25 }],
    maze: "normal: E0->W1, E1->S1, W0->S0, W1->E0, W1->N1, N0->E1, S0->W0, S0->N1, S1->N0; nx: (none); ny: N1->N0",
  },
  {
    title: ["example", { nterm: 3, length: 116 }],
    maze: "normal: E0->N2, E1->S0, E2->W0, W0->E2, W1->N1, W2->S2, N1->W1, N2->S1, S0->E1, S1->E0, S2->W2; nx: E1->E0; ny: N0->N2, N2->N0",
  },
  {
    title: ["example", { nterm: 4, length: 407 }],
    maze: "normal: E0->S2, E2->S3, E3->W2, E3->S0, W1->S3, W2->E1, W3->E2, N1->W3, N2->E1, N3->S1, S0->W0, S2->N0; nx: E0->E2, E1->E0, E3->E1; ny: N3->N2",
  },
  {
    title: ["example", { nterm: 5, length: 6000 }],
    maze: "normal: E1->W1, E4->N3, W0->E3, W2->S0, W3->E2, N0->S1, N1->E0, S1->W1, S2->W4, S3->N4, S4->N2; nx: E4->E0; ny: N0->N3",
  },
  {
    title: ["example", { nterm: 6, length: 153874 }],
    maze: "normal: E1->S0, E4->N4, W0->E5, W2->E3, W3->S3, W5->E2, N1->S2, N2->E0, N3->S1, S0->W1, S4->N5, S5->W4; nx: E4->E2; ny: N1->N0, N2->N4, N3->N5",
  },
  {
    title: ["exampleFourBlock", { length: 51 }],
    maze: "normal: E0->W1, E1->S1, W0->S0, W1->E0, W1->N1, N0->E1, S0->W0, S0->N1, S1->N0; nx: E1->S3, S2->E0; ny: N1->N0; zero: W0->N2, N3->W1",
  },
];

const FIRST_EXAMPLE = EXAMPLES[2];
