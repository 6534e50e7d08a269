// Language and theme, which both pages share and remember.
/* exported preferences, say, sayMessage, setUpPreferences */
"use strict";

/** @typedef {keyof typeof ENGLISH} TextKey */
/** @typedef {{[name: string]: string | number | bigint | Message}} Details */
/** A text that can be said again when the language changes. @typedef {[TextKey, Details?]} Message */

/** Storage may be forbidden to a page opened from disk; choices then last until it closes. @param {string} name @param {string} [value] */
function remembered(name, value) {
  try {
    if (value) localStorage.setItem(`repeated-maze.v1.${name}`, value);
    return localStorage.getItem(`repeated-maze.v1.${name}`);
  } catch {
    return null;
  }
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const preferences = {
  japanese: (remembered("language") ?? navigator.language).startsWith("ja"),
  dark: remembered("theme") ? remembered("theme") === "dark" : darkSystem.matches,
};

/** @param {TextKey} key @param {Details} details @returns {string} */
function say(key, details = {}) {
  return (preferences.japanese ? JAPANESE : ENGLISH)[key].replace(/\{(\w+)\}/g, (_, name) => {
    const detail = details[name];
    return Array.isArray(detail) ? say(...detail) : typeof detail === "string" ? detail : formatNumber(detail);
  });
}

/** @param {Message | null} message */
function sayMessage(message) {
  return message ? say(...message) : "";
}

/** Wires the two switches, and applies the choices now and whenever they change. @param {() => void} changed */
function setUpPreferences(changed) {
  const apply = () => {
    document.documentElement.lang = preferences.japanese ? "ja" : "en";
    document.documentElement.dataset.theme = preferences.dark ? "dark" : "light";
    for (const element of document.querySelectorAll("[data-text]")) {
      element.textContent = say(/** @type {TextKey} */ (element.getAttribute("data-text")));
    }
    for (const element of document.querySelectorAll("[data-label]")) {
      const label = say(/** @type {TextKey} */ (element.getAttribute("data-label")));
      element.setAttribute("aria-label", label);
      if (element instanceof HTMLButtonElement) element.title = label;
    }
    setText("theme", say(preferences.dark ? "light" : "dark"));
    changed();
  };
  byId("language", HTMLElement).addEventListener("click", () => {
    preferences.japanese = !preferences.japanese;
    remembered("language", preferences.japanese ? "ja" : "en");
    apply();
  });
  byId("theme", HTMLElement).addEventListener("click", () => {
    preferences.dark = !preferences.dark;
    remembered("theme", preferences.dark ? "dark" : "light");
    apply();
  });
  darkSystem.addEventListener("change", () => {
    if (!remembered("theme")) preferences.dark = darkSystem.matches;
    apply();
  });
  apply();
}
