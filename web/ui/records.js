// Made from docs/records.txt by `npm run records`. The lengths only label the menu.
/* exported RECORDS */
"use strict";

const RECORDS = [
  {
    nterm: 2,
    length: 25n,
    maze: "normal: E0->W1, E1->S1, W0->S0, W1->E0, W1->N1, N0->E1, S0->W0, S0->N1, S1->N0; nx: (none); ny: N1->N0",
  },
  {
    nterm: 3,
    length: 116n,
    maze: "normal: E0->N2, E1->S0, E2->W0, W0->E2, W1->N1, W2->S2, N1->W1, N2->S1, S0->E1, S1->E0, S2->W2; nx: E1->E0; ny: N0->N2, N2->N0",
  },
  {
    nterm: 4,
    length: 407n,
    maze: "normal: E0->S2, E2->S3, E3->W2, E3->S0, W1->S3, W2->E1, W3->E2, N1->W3, N2->E1, N3->S1, S0->W0, S2->N0; nx: E0->E2, E1->E0, E3->E1; ny: N3->N2",
  },
  {
    nterm: 5,
    length: 18078n,
    maze: "normal: E1->W1, E3->N3, W0->E4, W2->S2, W4->E2, N2->S4, N4->E0, S0->W3, S1->N0, S3->N1, S4->W1; nx: E3->E4; ny: N2->N0",
  },
  {
    nterm: 6,
    length: 153874n,
    maze: "normal: E1->S1, E5->N3, W0->E2, W2->E4, W3->S0, W4->E3, N0->S2, N2->S4, N4->E0, S1->W1, S3->N5, S5->W5; nx: E5->E4; ny: N0->N5, N2->N1, N4->N3",
  },
  {
    nterm: 7,
    length: 8901350n,
    maze: "normal: E1->S5, E5->N2, W0->E6, W2->S0, W3->E0, W4->E2, W6->S3, N0->S6, N1->E3, N3->E4, N6->S1, S2->N4, S4->W5, S5->W1; nx: E5->E0; ny: N0->N5, N1->N6, N3->N2, N6->N4",
  },
  {
    nterm: 8,
    length: 9999902n,
    maze: "normal: E0->E5, E1->S5, E2->E7, E4->W0, E5->W2, W3->S4, W6->S0, W7->N2, N0->S1, N1->E3, N4->E6, S2->N6, S3->N7, S5->W1, S6->N3, S7->E4; nx: E0->E4, E2->E6, E4->E2; ny: N0->N2, N1->N7, N4->N5",
  },
  {
    nterm: 9,
    length: 9996095n,
    maze: "normal: E1->S8, E8->N4, W2->S6, W3->W2, W4->E6, W5->E4, W6->E3, W7->E5, N3->E7, N5->S3, N6->S5, S0->W8, S1->N7, S2->N1, S4->N2, S7->N0, S8->W1; nx: E0->E3, E8->E6; ny: N3->N1, N5->N8, N6->N0",
  },
  {
    nterm: 10,
    length: 9999897n,
    maze: "normal: E1->S7, E4->E3, E5->S9, E6->S5, E8->N4, W0->N3, W2->E4, W3->E6, W7->S1, W9->S6, N1->W2, N5->E5, N6->W7, N8->E2, N9->S8, S0->N3, S2->N0, S3->W8, S4->N2, S7->W1; nx: E8->E9; ny: N1->N3, N5->N7, N6->N9, N8->N3, N9->N4",
  },
];
