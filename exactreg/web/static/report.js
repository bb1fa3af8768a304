// A tool's report, with the choice of how its numbers look and a way to save it.

import { button, fill, h, typeset, watchWidth } from "exactreg/dom.js";
import { field, segmented } from "exactreg/fields.js";
import { save } from "exactreg/files.js";
import { Live } from "exactreg/live.js";
import { settings } from "exactreg/parts.js";
import { keep, recall } from "exactreg/store.js";

/** @type {[string, string][]} */
const FORMS = [
  ["decimals", "Decimals"],
  ["both", "Both"],
  ["exact", "All fractions"],
];
/** @type {[string, string][]} */
const FORMATS = [
  ["html", "a web page"],
  ["md", "Markdown"],
  ["tex", "LaTeX"],
  ["txt", "plain text"],
  ["json", "JSON"],
  ["svg", "the plot, as SVG"],
  ["png", "the plot, as PNG"],
];

/**
 * @param {HTMLElement} form
 * @param {(ask: Ask) => Promise<{tool: string, typed: Values, files?: Files}>} wanted
 */
export function report(form, wanted) {
  const look = recall("numbers", { form: "both", digits: "", format: "html" });
  let room = 700;

  /** @param {Ask} ask */
  async function analysed(ask, isSaved = false) {
    const { tool, typed, files } = await wanted(ask);
    const { form: shown, digits } = look;
    const display = { digits, exact: shown === "exact", fractions: shown !== "decimals" };
    const name = isSaved ? `${tool}.${look.format}` : "";
    return ask("analyse", { tool, typed, display, room, save: name }, files);
  }

  const live = new Live(form, async (ask) => {
    const { title, html, plot } = await analysed(ask);
    const body = typeset("div", html);
    if (plot) body.insertBefore(typeset("div", plot, "plot"), body.children[1] ?? null);
    fill(live.result, h("h2", {}, title), body, saving);
  });
  const saver = new Live(h("div"), async (ask) => save(await analysed(ask, true)));

  function changed() {
    keep("numbers", look);
    live.soon();
  }
  const choices = FORMATS.map(([name, label]) => {
    const lack = settings.lacks[name];
    return /** @type {[string, string]} */ ([name, lack ? `${label} (not in this page)` : label]);
  });
  const format = { name: "format", label: "Save as", choices, isRequired: true };
  const saving = h(
    "div",
    { class: "row saving" },
    field({ ...format, kind: "choice" }, look, () => keep("numbers", look)),
    button("Save", saver.now),
    saver.element,
  );
  const numbers = h(
    "div",
    { class: "row numbers" },
    segmented("Numbers", FORMS, look.form, (value) => {
      look.form = value;
      changed();
    }),
    field({ name: "digits", label: "Digits", example: "6" }, look, changed),
  );
  watchWidth(live.element, (width) => {
    room = width;
    live.now();
  });
  return { live, numbers };
}
