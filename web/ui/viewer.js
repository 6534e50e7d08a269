// Ties the page together: a draft becomes an input, the solver adds a verdict, and the views show both.
/* exported Viewer */
"use strict";

const VIEWS = { blocks: BlockView, motion: MotionView, chart: ChartView };

class Viewer {
  drafts = new Drafts();
  /** None while the text is refused. @type {Input | null} */
  input = null;
  /** @type {InputError | null} */
  refusal = null;
  /** @type {Solving | null} */
  solving = null;
  /** @type {Scene | null} */
  scene = null;
  /** Made when first shown, and kept so that each remembers its camera. @type {Partial<Record<keyof typeof VIEWS, View>>} */
  views = {};
  /** @type {keyof typeof VIEWS} */
  viewName = "blocks";
  introduction = new Introduction();
  menu = new ExampleMenu((maze) => this.openExample(maze));

  constructor() {
    /** @type {Playback} */
    this.playback = new Playback((byUser) => {
      this.followExcerpt();
      this.stage.setFollowing(byUser || this.stage.following);
      this.strip.redrawCursor();
      this.editor.redrawCursor();
    });
    this.stage = new Pane(byId("stage", HTMLElement), this.playback);
    this.strip = new Pane(byId("strip", HTMLElement), this.playback);
    this.excerptBar = new ExcerptBar(this.playback, (excerpt) => this.showExcerpt(excerpt, false));
    this.editor = new Editor(this.playback, (maze, nterm) => this.change(draftOfMaze(maze, nterm), "edited"));
    this.panel = new ExplanationPanel(
      (lit) => this.light(lit),
      (state) => this.playback.seek(state),
    );
    this.box = new InputBox((text, change) => this.changeText(text, change));
    this.tab = new Tab(this.drafts, (draft) => {
      this.drafts.add(draft);
      this.showDraft();
    });
  }

  get busy() {
    return Boolean(this.solving?.jobs);
  }

  get verdict() {
    return this.solving?.verdict ?? null;
  }

  start() {
    const unrecorded = this.tab.restore();
    this.showDraft();
    if (unrecorded) this.tab.record(this.input?.maze, false);
    this.introduction.show(this.drafts.current.text === "");
  }

  /** @param {string} maze */
  openExample(maze) {
    this.change({ text: maze, mazeOnly: true }, "new");
  }

  /** A pasted link gives way to its maze, and an edit keeps the terminals that have no port yet. @param {string} text @param {Change} change */
  changeText(text, change) {
    const nterm = change === "typed" || change === "edited" ? this.drafts.current.nterm : undefined;
    this.change({ text, nterm, mazeOnly: change === "new" && fragmentIn(text) !== undefined }, change);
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
    this.showDraft(true);
    this.tab.record(this.input?.maze, false);
  }

  showDraft(revisited = false) {
    const { current, done, undone } = this.drafts;
    this.solving?.ending.abort();
    this.solving = null;
    if (current.text) this.introduction.show(false);
    const fragment = fragmentIn(current.text);
    // An empty box is a maze without ports, so that one can start in the tile.
    const read = orRefusal(() =>
      readInput(fragment ? textOfFragment(fragment) : current.text.trim() ? current.text : "none"),
    );
    [this.input, this.refusal] = read instanceof InputError ? [null, read] : [read, null];
    this.box.show(current, this.input, revisited);
    // A refusal leaves the last picture standing, dimmed, so that the page doesn't flash while a port is half typed.
    if (this.input) this.load(this.input, Math.max(current.nterm ?? 0, this.input.maze.nterm));
    else if (this.scene) this.playback.step(0n);
    else this.showScene(makeScene(makeMaze(false, []), 2, null));
    byId("no-link", HTMLElement).hidden = true;
    byId("undo", HTMLButtonElement).disabled = done.length < 2;
    byId("redo", HTMLButtonElement).disabled = undone.length === 0;
    this.describe();
    this.menu.show(current.text ? this.input?.maze : undefined);
  }

  /** @param {Input} input @param {number} nterm */
  load(input, nterm) {
    const { maze, route, fault, claim } = input;
    if (!route && !claim.length && !claim.noPath) Object.assign(claim, claimOfRecords(maze));
    this.showScene(makeScene(maze, nterm, route));
    if (route && fault) this.playback.seek(route.length);
    this.solving = new Solving(
      input,
      (found) => this.showRoute(found),
      () => this.describe(),
    );
    this.solving.start();
  }

  /** Where a whole path takes the place of its beginning, the reader stays where they were. @param {FoldedRoute} route */
  showRoute(route) {
    const { scene: before, stage, playback } = this;
    if (!before) return;
    const scene = makeScene(before.maze, before.nterm, route);
    const [camera, following] = [stage.view?.camera, stage.following];
    const explored = before.route && (camera?.moved || playback.parts > 0n);
    this.showScene(explored ? withAxes(scene, before.logarithmic) : scene, before.route !== null);
    if (explored && camera) stage.view?.camera.takeOver(camera);
    stage.setFollowing(following);
  }

  /** Does what the button beside the verdict offers. */
  acceptOffer() {
    const { input } = this;
    if (!input) return;
    if (summarize(input, this.verdict).offer === "showShortest") return this.change(draftOfMaze(input.maze), "edited");
    this.solving?.solve();
  }

  /** @param {Scene} scene @param {boolean} sameRun whether the walker stays where it is */
  showScene(scene, sameRun = false) {
    const illegal = this.input?.route && this.input.fault;
    const { itinerary } = scene;
    if (itinerary !== this.scene?.itinerary) this.panel.show(illegal ? null : itinerary, this.input?.claim.rules);
    this.scene = scene;
    this.playback.load(scene, sameRun);
    byId("logarithmic", HTMLElement).ariaPressed = String(scene.logarithmic);
    this.showExcerpt(itinerary && scene.excerpt && excerptAt(itinerary, this.playback.state), false);
    this.editor.show(scene);
  }

  /** @param {Excerpt | null} excerpt @param {boolean} sameCamera */
  showExcerpt(excerpt, sameCamera) {
    const { scene, stage } = this;
    if (!scene) return;
    const camera = stage.view?.camera;
    [scene.excerpt, this.views] = [excerpt, {}];
    this.excerptBar.show(scene);
    this.showView(this.viewName);
    if (sameCamera && camera) stage.view?.camera.takeOver(camera);
    else stage.setFollowing(true);
    this.strip.show(new ChartView(scene));
  }

  /** Turns to the excerpt that the walker is in. */
  followExcerpt() {
    const { itinerary, excerpt } = this.scene ?? {};
    const { state } = this.playback;
    if (itinerary && excerpt && (state < excerpt.from || state > excerpt.to)) {
      this.showExcerpt(excerptAt(itinerary, state), true);
    }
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
    if (this.scene) this.showScene(withAxes(this.scene, !this.scene.logarithmic), true);
  }

  /** @param {keyof typeof VIEWS} name */
  showView(name) {
    this.viewName = name;
    byId("strip", HTMLElement).hidden = name === "chart";
    if (this.scene) this.stage.show((this.views[name] ??= new VIEWS[name](this.scene)));
  }

  describe() {
    const { input, verdict } = this;
    /** @type {Summary} */
    const summary = input ? summarize(input, verdict) : { headline: ["unread"], remark: null };
    if (summary.offer === "searchFurther" && !this.solving?.canGoFurther) summary.offer = undefined;
    showSummary(summary, input && this.scene);
    this.box.showError(
      this.refusal ?? (input && (input.fault ?? contradiction(input, verdict) ?? input.claim.unread ?? null)),
    );
    for (const element of document.querySelectorAll(".needs-maze")) element.toggleAttribute("inert", !input);
  }

  /** After a change of language or theme. */
  refresh() {
    this.describe();
    this.playback.translate();
    this.menu.translate();
    this.excerptBar.show(this.scene);
    this.introduction.redraw();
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
    const name = posterName(scene, this.viewName);
    drawPoster(scene, stage.view, summarize(input, this.verdict)).toBlob((png) => png && saveFile(png, name));
  }
}
