// Where data come in: a bundled set, cells that are pasted or typed, or a file.

import { fill, h } from "exactreg/dom.js";
import { AS_TYPED, field, labelled, moreFields } from "exactreg/fields.js";
import { byName, opener } from "exactreg/files.js";
import { settings } from "exactreg/parts.js";

const TYPED = "your data";

/**
 * @param {string} source
 * @returns {DataChoice}
 */
export function dataFrom(source) {
  return { source, text: "", file: null, options: {} };
}

/**
 * The bundled set that a link names, if there is one.
 * @param {URLSearchParams} link
 */
export function linkedSet(link) {
  const name = link.get("data")?.toLowerCase() ?? "";
  return Object.hasOwn(settings.datasets, name) ? name : null;
}

/**
 * The options and the files that stand for the data in a call.
 * @param {DataChoice} data
 * @returns {{typed: Values, files: Files}}
 */
export function requestFor({ source, text, file, options }) {
  if (source === "none") return { typed: {}, files: {} };
  if (source === "typed") return { typed: { ...options, data: TYPED }, files: { [TYPED]: text } };
  if (source === "file") return { typed: { ...options, data: file?.name }, files: byName(file) };
  return { typed: { ...options, data: source }, files: {} };
}

/**
 * @param {DataChoice} data It is changed in place.
 * @param {(isAnother: boolean) => void} onChange Told whether these are other data altogether.
 */
export function dataInput(data, onChange, mayBeNone = false) {
  const element = h("div", { class: "data" });
  const picker = h("div");
  const reading = h("div");
  const preview = h("div", { class: "scroll", tabindex: 0 });
  const about = h("small");
  const cells = h("textarea", { rows: 6, wrap: "off", ...AS_TYPED });
  cells.placeholder = "Paste cells from a spreadsheet, with their headings, or drop a file.";
  const box = labelled({ name: "data", label: "The table" }, cells, [cells, preview]);

  function showPicker() {
    /** @type {[string, string][]} */
    const choices = [["typed", "My own: paste or type"]];
    if (data.file) choices.push(["file", data.file.name]);
    if (mayBeNone) choices.push(["none", "None: only summaries or a printout"]);
    const every = [...choices, ...Object.keys(settings.datasets)];
    const source = { name: "source", label: "Data", choices: every, isRequired: true };
    fill(picker, field({ ...source, kind: "choice" }, data, another));
  }

  function show() {
    const set = settings.datasets[data.source];
    cells.value = set?.text ?? data.text;
    cells.hidden = data.source === "file";
    preview.hidden = true;
    box.hidden = reading.hidden = data.source === "none";
    fill(about, set && `${set.description}. Source: ${set.source}.`);
    const changed = () => onChange(false);
    fill(reading, moreFields("How to read the data", settings.reading, data.options, changed));
  }

  function another() {
    data.options = {};
    show();
    onChange(true);
  }

  cells.oninput = () => {
    const wasBundled = data.source !== "typed";
    if (wasBundled && data.text.trim() && !confirm("Replace your own table with this one?")) {
      return show();
    }
    Object.assign(data, { source: "typed", text: cells.value });
    if (wasBundled) showPicker();
    fill(about);
    onChange(false);
  };
  const open = opener("Open a data file", element, ([file]) => {
    Object.assign(data, { source: "file", file });
    showPicker();
    another();
  });
  showPicker();
  show();
  fill(element, h("div", { class: "row" }, picker, open), box, about, reading);

  /** @param {{about: string, names: string[], rows: string[][]}} table As Python read it. */
  function showRead(table) {
    if (data.source in settings.datasets) return;
    fill(about, `Read as ${table.about}: ${table.names.slice(0, 8).join(", ")}.`);
    const rows = table.rows.map((row) =>
      h(
        "tr",
        {},
        row.map((cell) => h("td", {}, cell)),
      ),
    );
    const headings = h(
      "tr",
      {},
      table.names.map((name) => h("th", {}, name)),
    );
    fill(preview, h("table", {}, h("caption", {}, "Its first rows"), headings, rows));
    preview.hidden = data.source !== "file";
  }
  return { element, showRead };
}
