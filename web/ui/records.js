// Made from docs/records.txt by `npm run records`. Long lengths are rounded.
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
    length: "813",
    maze: "normal: E0->N0, E1->W2, E2->S3, E3->W1, W0->S3, W1->E3, W2->E1, W3->S0, N0->E0, N2->S1, N3->S2, S0->W3, S1->N2, S2->N3, S3->E2, S3->W0; nx: E1->E0; ny: N0->N1, N1->N0",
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
    length: "6.53e22",
    maze: "normal: E1->W1, E2->W5, E5->N2, W0->E4, W3->S0, W4->E3, W6->S4, N0->E0, N3->E6, N4->S5, N5->S3, S1->N6, S2->N1, S3->E1, S6->W2; nx: E2->E3, E5->E6; ny: N0->N6, N4->N1, N5->N2",
  },
  {
    nterm: 8,
    length: "6.07e152",
    maze: "normal: E1->W1, E4->W0, E5->N0, E7->W5, W0->N6, W2->E6, W3->S4, W6->S1, N1->E2, N2->E3, N4->S2, S0->N5, S3->N7, S4->E1, S5->W4, S6->N3, S7->W7; nx: E4->E6, E5->E3, E7->E4; ny: N1->N6, N2->N3",
  },
  {
    nterm: 9,
    length: "4.62e1079",
    maze: "normal: E0->N3, E1->W1, E3->W0, E8->N5, W2->E7, W4->S8, W5->E2, W6->N4, W7->E4, N0->E6, N2->S0, N4->S2, N8->E5, S0->E1, S1->W8, S3->N7, S5->N6, S6->W3, S7->N1; nx: E0->E8, E3->E6, E8->E7; ny: N2->N6, N4->N3, N8->N4",
  },
  {
    nterm: 10,
    length: "2.92e8354",
    maze: "normal: E1->W1, E2->N6, E3->W8, E4->N3, E7->W4, E8->N1, W0->S0, W5->E0, W6->S5, W9->E5, N0->E9, N5->S7, N7->S8, N8->E6, S1->W7, S2->N4, S3->N2, S4->N9, S6->W2, S7->E1, S9->W3; nx: E2->E9, E3->E7, E4->E5, E7->E2, E8->E6; ny: N0->N1, N5->N4, N8->N6",
  },
  {
    nterm: 11,
    length: "1.87e11483",
    maze: "normal: E0->W6, E1->W1, E2->N6, E3->W2, E4->W0, E6->N8, W5->E9, W7->S3, W8->S7, W9->E10, W10->E8, N3->S9, N4->S5, N5->E7, N7->E5, N9->S4, S0->W3, S1->N0, S2->N1, S4->E1, S6->N10, S8->N2, S10->W4; nx: E0->E9, E2->E4, E3->E2, E4->E10, E6->E7; ny: N3->N8, N5->N1, N7->N3, N9->N10",
  },
  {
    nterm: 12,
    length: "1.28e12862",
    maze: "normal: E1->W1, E9->N3, E10->W11, E11->N0, W0->S2, W2->E8, W3->E5, W4->S11, W5->S4, W6->S1, W7->E4, W8->E0, N1->E3, N2->S7, N4->S5, N5->S9, N7->E7, N9->E6, N11->E2, S0->W10, S1->E1, S3->N10, S6->N8, S8->W9, S10->N6; nx: E9->E8, E10->E2, E11->E3; ny: N2->N0, N4->N9, N5->N7, N7->N4, N9->N6, N11->N8",
  },
  {
    nterm: 16,
    length: "8.43e15650",
    maze: "normal: E1->W1, E2->W10, E8->N3, E9->N6, E14->N14, W0->E13, W3->E15, W4->S7, W5->E11, W6->E3, W7->E6, W10->W9, W11->S5, W12->S15, W13->E7, W15->E12, N1->S4, N2->S1, N4->S13, N5->S2, N7->E5, N10->E4, N13->S10, N15->W0, S0->N8, S3->W2, S4->E1, S6->S12, S8->N9, S9->W14, S11->N0, S12->N11, S14->W8; nx: E2->E4, E8->E13, E9->E3, E14->E6; ny: N1->N14, N2->N0, N5->N9, N7->N8, N10->N3, N13->N10, N15->N11",
  },
];
