// The app starts here. The address names the view, as in #fit?data=hurricanes.

import { fill, h } from "exactreg/dom.js";
import { frame } from "exactreg/frame.js";
import { digits } from "exactreg/labs/digits.js";
import { leverage } from "exactreg/labs/leverage.js";
import { line } from "exactreg/labs/line.js";
import { rounding } from "exactreg/labs/rounding.js";
import { simulate } from "exactreg/labs/simulate.js";
import { leaveView } from "exactreg/live.js";
import { forget } from "exactreg/store.js";
import { check } from "exactreg/views/check.js";
import { fit } from "exactreg/views/fit.js";
import { mark } from "exactreg/views/mark.js";
import { practice } from "exactreg/views/practice.js";
import { complete, equation, power, solve } from "exactreg/views/without_data.js";
import { write } from "exactreg/views/write.js";

/** @typedef {[name: string, title: string, make: (link: URLSearchParams) => Child]} View */

/** @type {Record<string, View[]>} */
const SECTIONS = {
  Check: [["check", "Check my work", check]],
  Fit: [
    ["fit", "Fit a model", fit],
    ["solve", "Work from summaries", solve],
    ["complete", "Fill in residuals", complete],
    ["equation", "Rewrite an equation", equation],
    ["power", "Plan a sample size", power],
  ],
  Labs: [
    ["rounding", "The cost of rounding", rounding],
    ["line", "A line by eye", line],
    ["leverage", "Leverage and influence", leverage],
    ["precision", "Too few digits", digits],
    ["simulate", "Simulations", simulate],
  ],
  Practice: [["practice", "Practice", practice]],
  Instructors: [
    ["write", "Write a set", write],
    ["mark", "Mark a class", mark],
  ],
};

const navigation = h("nav", { "aria-label": "Sections" });
const whereKept = "Your data and your work stay on this computer.";
const main = frame(navigation, whereKept, () => forget(""));

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} isCurrent
 */
function link(name, label, isCurrent) {
  return h("a", { href: `#${name}`, "aria-current": isCurrent && "page" }, label);
}

function show() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const views = Object.values(SECTIONS).find((own) => own.some(([name]) => name === wanted));
  const siblings = views ?? SECTIONS.Check;
  const [name, title, make] = siblings.find((own) => own[0] === wanted) ?? siblings[0];
  // A link's data are used once, so that a reload keeps what was done since.
  if (query) history.replaceState(null, "", `#${name}`);
  leaveView();
  const sections = Object.entries(SECTIONS);
  fill(
    navigation,
    sections.map(([label, own]) => link(own[0][0], label, own === siblings)),
  );
  const others = siblings.map((own) => link(own[0], own[1], own[0] === name));
  fill(
    main,
    others.length > 1 && h("nav", { "aria-label": "In this section" }, others),
    h("h1", {}, title),
    make(new URLSearchParams(query)),
  );
  document.title = `${title} · exactreg`;
}

addEventListener("hashchange", () => {
  show();
  main.focus({ preventScroll: true });
});
show();
