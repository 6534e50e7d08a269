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
    length: "4.74e551",
    maze: "normal: E1->W1, E2->N2, E6->N7, E7->W6, W0->E3, W3->S4, W4->S1, W5->E0, N1->S3, N3->E4, N4->E0, S0->N5, S1->E1, S2->W7, S5->W2, S6->N0, S7->N6; nx: E2->E4, E6->E3, E7->E5; ny: N3->N2, N4->N7",
  },
  {
    nterm: 9,
    length: "4.97e2278",
    maze: "normal: E0->W6, E1->W1, E3->N4, E6->W7, E7->N2, W2->E4, W4->S3, W5->E2, W8->S6, N0->E8, N1->S0, N3->S7, N6->S1, N7->E5, S0->E1, S2->W0, S4->N8, S5->W3, S8->N5; nx: E0->E8, E3->E2, E6->E5, E7->E4; ny: N1->N2, N3->N8, N6->N5, N7->N2",
  },
  {
    nterm: 10,
    length: "10^(6.06915e5)",
    maze: "normal: E1->W1, E3->W4, E4->N1, E6->W9, E7->N9, E9->N4, W0->E8, W2->S8, W5->S2, W8->E5, N2->E0, N3->S5, N5->E2, N8->S3, S0->W3, S1->N6, S4->N7, S5->E1, S6->W6, S7->N0, S9->W7; nx: E3->E2, E4->E5, E6->E0, E7->E5, E9->E5; ny: N2->N1, N3->N1, N8->N9",
  },
  {
    nterm: 11,
    length: "10^(4.80008e5)",
    maze: "normal: E1->W1, E2->W10, E4->N0, E5->N2, E7->N8, E9->N9, E10->W4, W0->S6, W3->E0, W6->S1, W8->E3, N1->S10, N6->E8, N7->E6, N10->S7, S0->N3, S2->W2, S3->W7, S4->W9, S5->N4, S8->W5, S9->N5, S10->E1; nx: E2->E5, E4->E6, E5->E3, E7->E8, E9->E8, E10->E3; ny: N1->N4, N6->N0, N7->N8",
  },
  {
    nterm: 12,
    length: "10^(4.85817e5)",
    maze: "normal: E0->N2, E1->W1, E3->N3, E4->W0, E6->N11, E7->N9, E9->N8, W2->W8, W5->S10, W8->S0, W10->S7, W11->E10, N1->E5, N6->S1, N7->E2, N10->S6, S0->E11, S2->W7, S3->N5, S4->W3, S5->N4, S6->E1, S8->W4, S9->W6, S11->W9; nx: E0->E5, E3->E11, E4->E7, E6->E11, E7->E2, E9->E4; ny: N1->N4, N7->N2, N10->N2",
  },
  {
    nterm: 13,
    length: "10^(8.01685e6)",
    maze: "normal: E1->W1, E4->N2, E5->N3, E8->N8, E9->N9, E10->N10, W0->E3, W2->S0, W3->E2, W6->S4, W7->S5, W11->S11, W12->S12, N0->E0, N4->S6, N5->E6, N6->E7, N11->E11, N12->E12, S1->W4, S2->W5, S3->N1, S5->E1, S7->W8, S8->W9, S9->W10, S10->N7; nx: E4->E6, E5->E0, E8->E12, E9->E11, E10->E7; ny: N0->N3, N4->N2, N6->N9, N11->N10, N12->N1",
  },
  {
    nterm: 14,
    length: "10^(1.07316e14)",
    maze: "normal: E1->W1, E5->N2, E6->N3, E7->N4, E11->N10, E12->N11, W0->E2, W2->S0, W3->E0, W4->E3, W8->S5, W9->S6, W10->S7, W13->S12, N0->E4, N5->S8, N6->E8, N7->E9, N8->E10, N12->E13, S1->W5, S2->W6, S3->W7, S4->N1, S7->E1, S9->W11, S10->W12, S11->N9; nx: E5->E13, E6->E9, E7->E4, E11->E0, E12->E10; ny: N0->N4, N5->N1, N6->N2, N8->N11, N12->N9",
  },
  {
    nterm: 15,
    length: "10^(1.30481e17)",
    maze: "normal: E1->W1, E4->N3, E8->N7, E9->N8, E10->N9, E13->N13, E14->N14, W0->S0, W2->E0, W3->E2, W5->S4, W6->S5, W7->E5, W11->S10, W12->S11, N0->E3, N4->E6, N5->E7, N10->S12, N11->E11, N12->E12, S1->W4, S2->N1, S3->N2, S6->W8, S7->W9, S8->W10, S9->N6, S11->E1, S13->W13, S14->W14; nx: E4->E7, E8->E5, E9->E6, E10->E12, E13->E3, E14->E5; ny: N0->N3, N4->N7, N5->N13, N10->N14, N12->N9",
  },
  {
    nterm: 16,
    length: "10^(2.52908e32)",
    maze: "normal: E1->W1, E2->N2, E3->N3, E8->N6, E9->N7, E10->N8, E14->N14, W0->S0, W4->S4, W5->E4, W6->E5, W7->E6, W11->S9, W12->S10, W13->S11, W15->S15, N0->E0, N4->E7, N9->S12, N10->E11, N11->E12, N12->E13, N15->E15, S1->W2, S2->W3, S3->N1, S5->W8, S6->W9, S7->W10, S8->N5, S11->E1, S13->W14, S14->N13; nx: E2->E5, E3->E13, E8->E15, E9->E12, E10->E7, E14->E0; ny: N0->N3, N4->N8, N9->N5, N10->N13, N12->N3, N15->N1",
  },
];
