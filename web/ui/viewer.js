// Ties the page together: a draft becomes an input, the solver adds a verdict, and the views show both.
/* exported Viewer */
"use strict";

/** The solver's budget in states: at first, and on request. */
const FIRST_BUDGET = 2_000_000;
const LAST_BUDGET = 16_000_000;
const VIEWS = { blocks: BlockView, motion: MotionView, chart: ChartView };

class Viewer {
  drafts = new Drafts();
  /** None while the text is refused. @type {Input | null} */
  input = null;
  /** @type {InputError | null} */
  refusal = null;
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

  /** @param {(maze: Maze | undefined) => void} shown told of each draft's maze */
  constructor(shown) {
    this.shown = shown;
    /** @type {Playback} */
    this.playback = new Playback((byUser) => {
      this.stage.setFollowing(byUser || this.stage.following);
      this.strip.redrawCursor();
      this.editor.redrawCursor();
    });
    this.stage = new Pane(byId("stage", HTMLElement), this.playback);
    this.strip = new Pane(byId("strip", HTMLElement), this.playback);
    this.editor = new Editor(this.playback, (maze, nterm) => this.change(draftOfMaze(maze, nterm), "edited"));
    this.panel = new ExplanationPanel(
      (lit) => this.light(lit),
      (state) => this.playback.seek(state),
    );
    this.box = new InputBox((text, change) => this.change({ text }, change));
    this.tab = new Tab(this.drafts, (draft) => {
      this.drafts.add(draft);
      this.showDraft();
    });
  }

  start() {
    this.tab.restore();
    this.showDraft();
  }

  /** Every change of the page's state comes through here. @param {Draft} draft @param {Change} change */
  change(draft, change) {
    const before = this.drafts.current;
    this.drafts.add(draft, change === "typed");
    this.showDraft();
    this.tab.record(this.input?.maze, change === "new" && this.drafts.current !== before);
  }

  /** @param {"undo" | "redo"} direction */
  revisit(direction) {
    const before = this.drafts.current;
    this.drafts[direction]();
    if (this.drafts.current === before) return;
    this.showDraft();
    this.tab.record(this.input?.maze, false);
  }

  showDraft() {
    const { current, done, undone } = this.drafts;
    this.stopSolving();
    [this.input, this.refusal, this.verdict] = [null, null, null];
    try {
      const fragment = fragmentIn(current.text);
      // An empty box is a maze without ports, so that one can start in the tile.
      this.input = readInput(fragment ? textOfFragment(fragment) : current.text.trim() ? current.text : "none");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refusal = error;
    }
    this.box.show(current, this.input);
    // A refusal leaves the last picture standing, dimmed, so that the page doesn't flash while a port is half typed.
    if (this.input) this.load(this.input, current.nterm ?? this.input.maze.nterm);
    else if (this.scene) this.playback.step(0n);
    else this.showScene(makeScene(makeMaze(false, []), 2, null));
    byId("no-link", HTMLElement).hidden = true;
    byId("undo", HTMLButtonElement).disabled = done.length < 2;
    byId("redo", HTMLButtonElement).disabled = undone.length === 0;
    this.describe();
    this.shown(this.input?.maze);
  }

  /** @param {Input} input @param {number} nterm */
  load(input, nterm) {
    const { maze, route, fault, inferred } = input;
    this.showScene(makeScene(maze, nterm, route));
    if (route && fault) this.playback.seek(route.length);
    // A pasted path is solved too: it may be legal and yet not the shortest.
    if (route && !fault && !inferred) this.solve(FIRST_BUDGET);
    // A result that gives only a length promises a path, which is worth the whole budget.
    if (!route) this.solve(input.claim.length && !fault ? LAST_BUDGET : FIRST_BUDGET);
  }

  /** @param {number} budget */
  solve(budget) {
    const { input, scene } = this;
    if (!input || !scene) return;
    [this.budget, this.verdict, this.solving, this.busy] = [budget, null, new AbortController(), true];
    runInSlices(search(new Moves(input.maze), budget), this.solving.signal, (verdict) => {
      [this.verdict, this.busy] = [verdict, verdict.kind === "solving"];
      if (!input.route && verdict.kind === "path") this.showScene(makeScene(scene.maze, scene.nterm, verdict.route));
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
    if (summarize(input, this.verdict).offer === "showShortest") return this.change(draftOfMaze(input.maze), "edited");
    this.solve(LAST_BUDGET);
    this.describe();
  }

  /** @param {Scene} scene */
  showScene(scene) {
    const illegal = this.input?.route && this.input.fault;
    if (scene.itinerary !== this.scene?.itinerary) this.panel.show(illegal ? null : scene.itinerary);
    [this.scene, this.views] = [scene, {}];
    this.playback.load(scene);
    byId("logarithmic", HTMLElement).ariaPressed = String(scene.logarithmic);
    this.showView(this.viewName);
    this.stage.setFollowing(true);
    this.strip.show(new ChartView(scene));
    this.editor.show(scene);
  }

  /** @param {Lit | null} lit */
  light(lit) {
    if (this.scene) this.scene.lit = lit;
    this.redraw();
  }

  redraw() {
    for (const part of [this.stage, this.strip, this.editor]) part.redraw();
  }

  switchAxes() {
    if (this.scene) this.showScene(withAxes(this.scene, !this.scene.logarithmic));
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
    const length = headline[1]?.length;
    setText("digits", typeof length === "bigint" && formatExact(length) !== formatNumber(length) ? String(length) : "");
    setText("facts", input && scene ? factsOf(scene) : "");
    setText("remark", sayMessage(remark));
    const offered = offer && !(offer === "searchFurther" && this.budget === LAST_BUDGET);
    setText("offer", offered ? say(offer) : "");
    this.box.showError(this.refusal ?? (input && (input.fault ?? contradiction(input, this.verdict))));
    document.title = `${sayMessage(headline)} · ${say("title")}`;
    for (const element of document.querySelectorAll(".needs-maze")) element.toggleAttribute("inert", !input);
  }

  /** After a change of language or theme. */
  refresh() {
    this.describe();
    this.playback.translate();
    this.panel.render();
    this.redraw();
  }

  copyLink() {
    const link = this.input && linkTo(this.input.maze);
    if (link) copyText(link);
    byId("no-link", HTMLElement).hidden = link !== null;
  }

  saveMaze() {
    const maze = this.input?.maze;
    if (maze) saveFile(new Blob([mazeText(maze), "\n"]), `repeated-maze-${maze.nterm}.txt`);
  }

  exportPng() {
    const { input, scene, stage } = this;
    if (!input || !scene || !stage.view) return;
    const length = scene.route ? formatNumber(scene.route.length).replaceAll(",", "") : [];
    const name = ["repeated-maze", scene.maze.nterm, length, this.viewName, scene.logarithmic ? "log" : []]
      .flat()
      .join("-");
    drawPoster(scene, stage.view, summarize(input, this.verdict)).toBlob((png) => png && saveFile(png, `${name}.png`));
  }
}
