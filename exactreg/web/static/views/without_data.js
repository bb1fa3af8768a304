// The tools that need no table of data. Each opens on an example.

import { fill, h } from "exactreg/dom.js";
import { field } from "exactreg/fields.js";
import { settings } from "exactreg/parts.js";
import { report } from "exactreg/report.js";
import { keep, recall } from "exactreg/store.js";

/**
 * @param {string} tool
 * @param {string} lead
 * @param {Field} main
 * @param {Values} example
 * @param {(typed: Values) => {typed: Values, files?: Files}} [request]
 */
function view(tool, lead, main, example, request = (typed) => ({ typed })) {
  const state = recall(tool, example);
  const form = h("div", { class: "columns reversed" });
  const { live, numbers } = report(form, async () => ({ tool, ...request(state) }));
  function changed() {
    keep(tool, state);
    live.soon();
  }
  const fields = [main, ...settings.tools[tool].fields].map((own) => field(own, state, changed));
  fields[0].querySelector("textarea")?.setAttribute("rows", "9");
  fill(
    form,
    h("section", { class: "card", "aria-label": "What you know" }, fields),
    h("section", { "aria-label": "Results" }, numbers, live.element),
  );
  return [h("p", { class: "lead" }, lead), form];
}

export function solve() {
  return view(
    "solve",
    "Give what a question tells you, and see all that follows from it.",
    {
      name: "givens",
      label: "Given values",
      kind: "lines",
      help: "One to a line, or paste a printout.",
    },
    { givens: "n = 49\nk = 1\nSST = 53637.3\nSSR = 36464.2" },
  );
}

export function complete() {
  const name = "the table";
  return view(
    "complete",
    "The residuals of a line obey two rules, so any two that are lost can be found again.",
    {
      name: "table",
      label: "The table",
      kind: "lines",
      help: "Its columns are among x, y, fitted and residual. Write ? for a blank.",
    },
    { table: "x, residual\n1, 2\n2, -1\n3, ?\n4, -1\n5, ?" },
    (typed) => ({ typed: { table: name }, files: { [name]: typed.table } }),
  );
}

export function equation() {
  return view(
    "equation",
    "Write a line about another centre, in other units, or the other way round.",
    {
      name: "text",
      label: "Equation",
      help: "Units go in square brackets. Try converting to weight=kg, height=cm.",
    },
    { text: "weight[lb] = 100 + 5*(height[in] - 60)" },
  );
}

export function power() {
  return view(
    "power",
    "Find how many rows an F test needs, or give the rows and find its power.",
    { name: "r2", label: "True R²", help: "Of the tested slopes, after any others." },
    { r2: "0.2", tested: "3" },
  );
}
