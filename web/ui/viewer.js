// Ties the page together: a text becomes an input, the solver adds a verdict, and the views show both.
/* exported Viewer */
"use strict";

/** What every view draws. `nterm` may be above the maze's own, for terminals that have no port yet. @typedef {{maze: Maze, nterm: number, layout: Layout, route: Route | null}} Scene */

/** The solver's budget in states: at first, and on request. */
const FIRST_BUDGET = 2_000_000;
const LAST_BUDGET = MAX_STEPS;
const VIEWS = { blocks: BlockView, motion: MotionView, chart: ChartView };

class Viewer {
  /** None while the text is refused. @type {Input | null} */
  input = null;
  /** @type {Verdict | null} */
  verdict = null;
  /** @type {Scene | null} */
  scene = null;
  /** Made when first shown, and kept so that each remembers its camera. @type {Partial<Record<keyof typeof VIEWS, View>>} */
  views = {};
  /** @type {keyof typeof VIEWS} */
  viewName = "blocks";
  budget = FIRST_BUDGET;
  solving = new AbortController();
  busy = false;

  /** @param {(maze: Maze) => void} loaded */
  constructor(loaded) {
    this.loaded = loaded;
    /** @type {Playback} */
    this.playback = new Playback(() => {
      this.stage.follow();
      this.strip.redrawCursor();
      this.editor.redrawCursor();
    });
    this.stage = new Pane(byId("stage", HTMLElement), this.playback);
    this.strip = new Pane(byId("strip", HTMLElement), this.playback);
    this.editor = new Editor(this.playback, (maze, nterm) => this.showMaze(maze, nterm));
    this.box = new InputBox(
      (text) => this.read(text),
      (error) => this.refuse(error),
    );
  }

  /** @param {string} text */
  read(text) {
    this.editor.forget();
    try {
      const fragment = fragmentIn(text);
      const input = readInput(fragment ? textOfFragment(fragment) : text);
      if (this.box.shortened || fragment) this.box.write(input.maze);
      this.load(input, input.maze.nterm);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refuse(error);
    }
  }

  /** Leaves the last picture standing, dimmed, so that the page doesn't flash while a port is half typed. @param {InputError} error */
  refuse(error) {
    this.stopSolving();
    this.playback.step(0);
    this.input = null;
    this.box.showError(error);
    this.describe();
  }

  /** Reads a text that the user didn't write, and leaves only its maze in the box. @param {string} text */
  open(text) {
    this.box.enter(text);
    if (!this.input || this.input.fault?.place) return;
    this.box.shortened = false;
    this.box.write(this.input.maze);
    this.box.showError(this.input.fault);
  }

  /** @param {Maze} maze @param {number} nterm */
  showMaze(maze, nterm) {
    this.box.shortened = false;
    this.box.write(maze);
    this.load({ maze, inferred: false, route: null, fault: null, claim: {} }, nterm);
  }

  /** @param {Input} input @param {number} nterm */
  load(input, nterm) {
    const { maze, route, fault, inferred } = input;
    this.stopSolving();
    [this.input, this.verdict] = [input, null];
    this.box.showError(fault);
    const crossed = route?.moves.all.map((move) => move.from) ?? [];
    this.showScene({ maze, nterm, layout: new Layout(maze, nterm, crossed), route });
    if (route && fault) this.playback.seek(route.length);
    // A pasted path is solved too: it may be legal and yet not the shortest.
    if (route && !fault && !inferred) this.solve(FIRST_BUDGET);
    // A result that gives only a length promises a path, which is worth the whole budget.
    if (!route) this.solve(input.claim.length && !fault ? LAST_BUDGET : FIRST_BUDGET);
    this.describe();
    this.loaded(maze);
  }

  /** @param {number} budget */
  solve(budget) {
    const { input, scene } = this;
    if (!input || !scene) return;
    [this.budget, this.verdict, this.solving, this.busy] = [budget, null, new AbortController(), true];
    runInSlices(search(new Moves(input.maze), budget), this.solving.signal, (verdict) => {
      [this.verdict, this.busy] = [verdict, verdict.kind === "solving"];
      if (!input.route && verdict.kind === "path") this.showScene({ ...scene, route: verdict.route });
      this.describe();
    });
  }

  stopSolving() {
    this.solving.abort();
    this.busy = false;
  }

  /** Does what the button beside the verdict offers. */
  acceptOffer() {
    const { input } = this;
    if (!input) return;
    if (summarize(input, this.verdict).offer === "showShortest") return this.showMaze(input.maze, input.maze.nterm);
    this.solve(LAST_BUDGET);
    this.describe();
  }

  /** @param {Scene} scene */
  showScene(scene) {
    [this.scene, this.views] = [scene, {}];
    this.playback.load(scene.route);
    this.showView(this.viewName);
    this.strip.show(new ChartView(scene));
    this.editor.show(scene);
  }

  /** @param {keyof typeof VIEWS} name */
  showView(name) {
    this.viewName = name;
    byId("strip", HTMLElement).hidden = name === "chart";
    if (this.scene) this.stage.show((this.views[name] ??= new VIEWS[name](this.scene)));
  }

  describe() {
    const { input, scene } = this;
    /** @type {Summary} */
    const { headline, remark, offer } = input ? summarize(input, this.verdict) : { headline: ["unread"], remark: null };
    setText("headline", sayMessage(headline));
    setText("facts", input && scene ? factsOf(scene) : "");
    setText("remark", sayMessage(remark));
    const offered = offer && !(offer === "searchFurther" && this.budget === LAST_BUDGET);
    setText("offer", offered ? say(offer) : "");
    document.title = `${sayMessage(headline)} · ${say("title")}`;
    for (const element of document.querySelectorAll(".needs-maze")) element.toggleAttribute("inert", !input);
  }

  /** After a change of language or theme. */
  refresh() {
    this.describe();
    this.box.showError(this.box.error);
    this.playback.translate();
    for (const part of [this.stage, this.strip, this.editor]) part.redraw();
  }

  exportPng() {
    const { input, scene, stage } = this;
    if (!input || !scene || !stage.view) return;
    const name = ["repeated-maze", scene.maze.nterm, scene.route?.length ?? []].flat().join("-");
    savePoster(drawPoster(scene, stage.view, summarize(input, this.verdict)), `${name}.png`);
  }
}
