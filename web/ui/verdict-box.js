// The verdict above the picture, and the command that checks one which the page has not.
/* exported showSummary */
"use strict";

/** Windows takes no longer command. */
const LONGEST_COMMAND = 32_000;

/** @param {Maze} maze */
function checkingCommand(maze) {
  const text = `"${mazeText(maze)}"`;
  return `repeated-maze solve --length-only ${text.length < LONGEST_COMMAND ? text : "FILE"}`;
}

/** @param {Summary} summary @param {Scene | null} scene none while the text is refused */
function showSummary({ headline, remark, digits = "", offer, unchecked }, scene) {
  for (const id of ["headline", "tile-verdict"]) setText(id, sayMessage(headline));
  document.title = `${sayMessage(headline)} · ${say("title")}`;
  setText("digits", digits);
  setText("facts", scene ? factsOf(scene) : "");
  setText("remark", sayMessage(remark));
  setText("offer", offer ? say(offer) : "");
  byId("check", HTMLElement).hidden = !unchecked;
  setText("command", scene && unchecked ? checkingCommand(scene.maze) : "");
}
