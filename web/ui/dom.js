// Small helpers for both pages.
/* exported byId, setText, penOf, blankPen, copyText, saveFile */
"use strict";

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return element;
}

/** Leaves an unchanged text alone, or a screen reader would read it again. @param {string} id @param {string} text */
function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser has no 2D canvas");
  return pen;
}

/** Clears a canvas for drawing in CSS pixels. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function blankPen(canvas, width, height, density = devicePixelRatio) {
  const size = { width: Math.max(1, Math.round(width * density)), height: Math.max(1, Math.round(height * density)) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const pen = penOf(canvas);
  pen.resetTransform();
  pen.clearRect(0, 0, size.width, size.height);
  pen.scale(density, density);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

/** Copies the text, or offers it for copying where the browser allows no access to the clipboard. @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt(say("copyYourself"), text);
    return;
  }
  const toast = byId("toast", HTMLElement);
  toast.textContent = say("copied");
  setTimeout(() => (toast.textContent = ""), 2500);
}

/** @param {Blob} content @param {string} name */
function saveFile(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
