// The maze in a link's fragment: `#v=1&normal=W0S0.S1W1&ny=N0N1`. Links of this version must open for ever.
/* exported pageAddress, linkTo, fragmentIn, textOfFragment */
"use strict";

const LINK_VERSION = "1";
/** Firefox opens no address of more than 2²⁰ characters. */
const LONGEST_LINK = 1_000_000;

/** @param {Maze} maze */
function fragmentOf(maze) {
  const sections = BLOCKS.flatMap((name, block) => {
    const ports = maze.ports.filter((port) => port.block === block).map((port) => portName(port, ""));
    // Even when empty, `normal` makes it a maze and `zero` a four-block one.
    const needed = block === Block.normal || (block === Block.zero && maze.fourBlock);
    return ports.length > 0 || needed ? [`&${name}=${ports.join(".")}`] : [];
  });
  return `#v=${LINK_VERSION}${sections.join("")}`;
}

function pageAddress() {
  return location.href.split("#")[0];
}

/** None if it would be too long to open. @param {Maze} maze */
function linkTo(maze) {
  const link = pageAddress() + fragmentOf(maze);
  return link.length <= LONGEST_LINK ? link : null;
}

/** The fragment of a text that is one link, or a fragment alone. @param {string} text */
function fragmentIn(text) {
  return /^\s*(?:(?:file|https?):[^\s#]*)?(#\S+)\s*$/.exec(text)?.[1];
}

/** The maze's text, for the parser to judge. @param {string} fragment with its `#` */
function textOfFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.get("v") !== LINK_VERSION) throw new InputError(["linkVersion", { found: fragment.slice(0, 40) }]);
  fields.delete("v");
  const sections = [...fields].map(([name, value]) => {
    const ports = value ? value.split(".") : [];
    const damaged = BLOCKS.includes(name) ? ports.find((port) => !/^([EWNSC]\d+){2}$/.test(port)) : name;
    if (damaged !== undefined) throw new InputError(["linkDamaged", { found: damaged.slice(0, 40) }]);
    return `${name}: ${ports.map((port) => port.replace(/\d+/, "$&->")).join(", ") || "(none)"}`;
  });
  return sections.join("; ");
}
