// The calculator's form.
"use strict";

const PARTS = /** @type {const} */ (["gridComplexity", "connectivityDemands", "pathObstruction"]);

/** Shows the rating of what is typed, or what is wrong with it. */
function showRating() {
  const values = QUANTITIES.map((quantity) => {
    const field = byId(quantity.name, HTMLInputElement);
    const value = readQuantity(quantity, field.value);
    field.ariaInvalid = String(value === null);
    setText(`${quantity.name}-error`, value === null ? say(`${quantity.name}Rule`) : "");
    return value;
  });
  const rating = values.every((value) => value !== null) ? rate(values) : null;
  for (const part of PARTS) setText(part, rating?.[part] ?? "–");
  setText("score", rating?.score ?? "–");
  setText("reading", rating ? say(rating.reading) : "");
  byId("copy", HTMLButtonElement).disabled = !rating;
  return rating;
}

byId("puzzle", HTMLElement).addEventListener("input", showRating);
// The fields change only after the event.
byId("puzzle", HTMLElement).addEventListener("reset", () => setTimeout(showRating));
byId("copy", HTMLElement).addEventListener("click", () => {
  const rating = showRating();
  if (!rating) return;
  const lines = PARTS.map((part) => `${say(part)}: ${rating[part]}`);
  copyText([...lines, `${say("score")}: ${rating.score} (${say(rating.reading)})`, say("ruleOfThumb"), ""].join("\n"));
});
setUpPreferences(showRating);
