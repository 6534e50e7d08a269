// What the game is, for a first visit. It takes the place of the picture until there is a maze.
/* exported Introduction */
"use strict";

class Introduction {
  element = byId("introduction", HTMLElement);
  button = byId("introduce", HTMLButtonElement);

  constructor() {
    this.button.addEventListener("click", () => this.show(this.element.hidden));
    byId("dismiss", HTMLElement).addEventListener("click", () => {
      this.show(false);
      this.button.focus();
    });
    new ResizeObserver(() => this.redraw()).observe(this.element);
  }

  /** @param {boolean} shown */
  show(shown) {
    if (shown !== this.element.hidden) return;
    // Where the page is one column, the tile must not move from under a finger that has just drawn the first port.
    const inUse = shown ? null : document.activeElement?.closest(".input, #editor");
    const top = inUse?.getBoundingClientRect().top ?? 0;
    this.element.hidden = !shown;
    byId("picture", HTMLElement).hidden = shown;
    this.button.ariaExpanded = String(shown);
    scrollTo(0, inUse ? scrollY + inUse.getBoundingClientRect().top - top : 0);
  }

  /** Draws the first example with the page's own views, so that the reader knows them again. */
  redraw() {
    if (this.element.hidden) return;
    const { maze } = readInput(FIRST_EXAMPLE.maze);
    const frontier = new Frontier(new Moves(maze));
    frontier.advance();
    const scene = makeScene(maze, maze.nterm, frontier.route());
    const [tile, grid] = this.element.querySelectorAll("canvas");
    const [tileView, gridView] = [new TileView(scene, tile.clientWidth), new BlockView(scene)];
    tileView.draw(blankPen(tile, tile.clientWidth, tile.clientWidth), currentPalette());
    gridView.camera.resize(grid.clientWidth, grid.clientHeight);
    gridView.draw(blankPen(grid, grid.clientWidth, grid.clientHeight), currentPalette(), true);
  }
}
