// A verdict has a sign and a word, so that it never depends on its colour.

import { h } from "exactreg/dom.js";

/** @type {Record<string, [sign: string, words: string]>} From the mildest to the gravest. */
const VERDICTS = {
  setting: ["·", "Noted"],
  correct: ["✓", "Right"],
  rounding: ["≈", "Rounding"],
  follows: ["↳", "Follows on"],
  unchecked: ["–", "Not checked"],
  unread: ["?", "Not read"],
  imprecise: ["~", "Too rough"],
  mistake: ["✗", "Slip"],
  wrong: ["✗", "Wrong"],
};

/** @param {string} verdict */
export function badge(verdict) {
  const [sign, words] = VERDICTS[verdict];
  return h(
    "span",
    { class: `badge ${verdict}` },
    h("span", { "aria-hidden": "true" }, sign),
    h("span", { class: "words" }, words),
  );
}

/** @param {Verdict[]} verdicts */
export function gravest(verdicts) {
  const order = Object.keys(VERDICTS);
  return order[Math.max(...verdicts.map((own) => order.indexOf(own.verdict)))];
}
