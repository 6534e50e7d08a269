// The menu of examples and records.
/* exported FIRST_EXAMPLE, ExampleMenu, claimOfRecords */
"use strict";

/** @typedef {{title: Message, maze: string}} Example */

/** @type {Example[]} */
const EXAMPLES = [
  { title: ["exampleEmpty"], maze: "normal: (none); nx: (none); ny: (none)" },
  {
    title: ["exampleFirst", { length: 16 }],
    maze: "normal: E0->W1, E1->S1, W0->N0, N1->E1, S0->E0, S1->W0; nx: (none); ny: (none)",
  },
  {
    title: ["exampleFourBlock", { length: 51 }],
    maze: "normal: E0->W1, E1->S1, W0->S0, W1->E0, W1->N1, N0->E1, S0->W0, S0->N1, S1->N0; nx: E1->S3, S2->E0; ny: N1->N0; zero: W0->N2, N3->W1",
  },
];
const FIRST_EXAMPLE = EXAMPLES[1];

/** What the list of records states of a maze, however that came to the page. @param {Maze} maze @returns {Claim} */
function claimOfRecords(maze) {
  const text = mazeText(maze);
  const length = StatedLength.of(RECORDS.find((record) => record.maze === text)?.length ?? "");
  return length ? { length, listed: true } : {};
}

class ExampleMenu {
  element = byId("examples", HTMLSelectElement);
  recordGroup = document.createElement("optgroup");
  /** @type {Example[]} */
  entries = [
    ...EXAMPLES,
    // A phone has room for two digits of a logarithm.
    ...RECORDS.map(({ nterm, length, maze }) => ({
      title: /** @type {Message} */ (["record", { nterm, length: length.replace(/(?<=\(\d\.\d)\d+/, "") }]),
      maze,
    })),
  ];

  /** @param {(maze: string) => void} picked */
  constructor(picked) {
    const options = this.entries.map(({ maze }) => new Option("", maze));
    this.recordGroup.append(...options.splice(EXAMPLES.length));
    this.element.append(...options, this.recordGroup);
    this.element.addEventListener("change", () => picked(this.element.value));
  }

  /** The menu names an example only while it is the maze on show. @param {Maze | undefined} maze */
  show(maze) {
    const text = maze && mazeText(maze);
    this.element.selectedIndex = 1 + this.entries.findIndex((example) => example.maze === text);
  }

  translate() {
    this.recordGroup.label = say("records");
    this.entries.forEach(({ title }, i) => (this.element.options[i + 1].text = sayMessage(title)));
  }
}
