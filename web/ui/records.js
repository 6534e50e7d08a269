// Made from docs/records.txt by `npm run records`. The lengths only label the menu.
/* exported RECORDS */
"use strict";

const RECORDS = [
  {
    nterm: 2,
    length: "25",
    maze: "normal: E0->N0, E1->W0, W0->E1, W1->S0, N0->S1, N1->W0, N1->S0, S0->W1, S1->E0; nx: (none); ny: N0->N1",
  },
  {
    nterm: 3,
    length: "124",
    maze: "normal: E0->S2, E1->N0, E2->W0, W0->E2, W1->S2, W2->S0, N0->E1, N2->S1, S0->W2, S1->N2, S2->E0, S2->W1; nx: E1->E0; ny: N0->N1, N1->N0",
  },
  {
    nterm: 4,
    length: "567",
    maze: "normal: E0->S0, E1->S2, E2->W3, E3->W0, W0->E3, W1->N1, W2->S3, W3->E2, N0->S1, N1->W1, N3->S0, S0->E0, S0->N3, S1->N0, S2->E1, S3->W2; nx: E1->E0; ny: N2->N3, N3->N2",
  },
  {
    nterm: 5,
    length: "18,079",
    maze: "normal: E1->W1, E4->N4, W0->E2, W2->E3, W3->S1, N1->S2, N2->E0, S0->N3, S2->E1, S3->W4, S4->N0; nx: E4->E2; ny: N1->N3",
  },
  {
    nterm: 6,
    length: "5,821,988",
    maze: "normal: E1->W1, E3->S1, W0->E2, W2->E5, W4->S5, W5->S3, N0->E0, N3->E4, N5->S0, S1->N2, S2->N4, S4->W3, S5->E1; nx: E3->E2; ny: N0->N1, N3->N2",
  },
  {
    nterm: 7,
    length: "1.06e19",
    maze: "normal: E0->W6, E1->W1, E4->N5, E6->N6, W2->E3, W3->S0, W5->S2, N0->E2, N1->E5, N2->S1, S2->E1, S3->W0, S4->N3, S5->N4, S6->W4; nx: E0->E2, E4->E3, E6->E5; ny: N0->N4, N1->N5",
  },
  {
    nterm: 8,
    length: "1.01e122",
    maze: "normal: E1->W1, E4->N2, E5->W4, E6->W5, W0->S4, W2->S1, W3->E0, W7->N3, N1->S6, N4->E3, N6->E2, S0->W6, S1->E1, S2->N5, S3->N7, S5->W7, S7->N0; nx: E4->E2, E5->E7, E6->E3; ny: N4->N6, N6->N0",
  },
  {
    nterm: 9,
    length: "2.06e238",
    maze: "normal: E0->W6, E1->W1, E4->N1, E6->N4, W2->S3, W3->E5, W5->E7, W7->E8, W8->S0, N0->E3, N3->S5, N5->S6, N6->S7, N7->E2, S1->N2, S2->N8, S4->W4, S5->E1, S8->W0; nx: E0->E8, E4->E2, E6->E5; ny: N0->N4, N3->N1, N6->N8, N7->N2",
  },
  {
    nterm: 10,
    length: "1.07e1583",
    maze: "normal: E1->W1, E3->W6, E4->N7, E6->N6, W0->S9, W2->E9, W5->E0, W7->E2, W8->E7, W9->S5, N1->S3, N2->S1, N3->E5, N5->E8, N9->S2, S0->W4, S2->E1, S4->N0, S6->N4, S7->N8, S8->W3; nx: E3->E5, E4->E6, E6->E2; ny: N1->N7, N3->N9, N5->N0, N9->N8",
  },
  {
    nterm: 11,
    length: "1.65e5374",
    maze: "normal: E1->W1, E2->N7, E3->N2, E4->N10, E6->N9, E9->N6, W0->S1, W5->S5, W7->E8, W8->E0, W10->E7, N0->S4, N1->E10, N4->E5, N5->S8, N8->S0, S2->W2, S3->W4, S6->W3, S7->N3, S8->E1, S9->W9, S10->W6; nx: E2->E10, E3->E4, E4->E10, E6->E3, E9->E5; ny: N0->N7, N1->N9, N4->N2, N5->N3",
  },
  {
    nterm: 12,
    length: "1.41e6512",
    maze: "normal: E1->W1, E6->W10, E9->N3, E10->N0, W0->S2, W2->E8, W3->S4, W4->S11, W5->E3, W7->E4, W8->E11, W11->W0, N1->E5, N2->S7, N4->S5, N5->S9, N7->E7, N9->S1, N11->E2, S0->W6, S3->N10, S4->E1, S6->W9, S8->N6, S10->N8; nx: E6->E2, E9->E8, E10->E3; ny: N1->N10, N2->N0, N5->N10, N7->N8, N9->N10, N11->N10",
  },
  {
    nterm: 16,
    length: "7.7e14282",
    maze: "normal: E1->W1, E2->W9, E3->W2, E8->N3, E9->N12, E14->N14, W0->E10, W4->S7, W5->E13, W6->E15, W7->E6, W10->S15, W11->S5, W12->E5, W13->E7, W15->E0, N1->S4, N2->S1, N4->S13, N5->S2, N7->E11, N10->E4, N13->S10, N15->E12, S0->N8, S2->E1, S3->W3, S8->N9, S9->W14, S11->N0, S12->N11, S14->W8; nx: E2->E4, E3->E10, E8->E10, E9->E10, E14->E6; ny: N1->N12, N7->N8, N10->N9, N13->N3, N15->N11",
  },
];
