// The review table, typed into in the page. What is typed is kept, without any student's name.

import { fill, h } from "exactreg/dom.js";
import { field, showError } from "exactreg/fields.js";
import { keep, recall } from "exactreg/store.js";

/** @typedef {Record<string, string>} Row */

const NOT_KEPT = ["needs", "name", "written", "expected", "out_of", "file"];

export class ReviewTable {
  /** The name under which one set's rows are kept. */
  name = "";
  /** Whether anything has been typed since the class was marked. */
  isChanged = false;
  /** @type {Row[]} */
  #rows = [];
  /** @type {{field: string, message: string}[]} */
  #faults = [];
  #choices = { showsAll: false };
  #list = h("ul", { class: "review" });
  #all = { name: "showsAll", label: "Show every student" };
  element = h(
    "div",
    {},
    h("h2", {}, "For you to look at"),
    field({ ...this.#all, kind: "flag" }, this.#choices, () => this.show(this.#rows, this.#faults)),
    this.#list,
  );

  /** @returns {Row[]} */
  get typed() {
    return Object.values(recall(this.name, {}));
  }

  /** @param {Row[]} rows */
  remember(rows) {
    /** @type {Record<string, Row>} */
    const kept = recall(this.name, {});
    for (const row of rows) {
      const cells = Object.entries(row).filter(([column]) => !NOT_KEPT.includes(column));
      kept[row.ref] = Object.fromEntries(cells);
      if (!hasWriting(row)) delete kept[row.ref];
    }
    keep(this.name, kept);
  }

  /**
   * @param {Row[]} rows
   * @param {{field: string, message: string}[]} faults In what was typed.
   */
  show(rows, faults) {
    [this.#rows, this.#faults] = [rows, faults];
    const shown = rows.filter((row) => this.#choices.showsAll || row.needs || hasWriting(row));
    const items = shown.map((row) =>
      rowView(row, () => {
        this.isChanged = true;
        this.remember([row]);
      }),
    );
    fill(this.#list, items.length ? items : h("li", {}, "Nothing waits for you."));
    const places = faults.map((own) => showError(this.#list, { ...own, offers: [] }));
    places[0]?.visit();
  }
}

/** @param {Row} row It may have columns of the instructor's own. */
export function hasWriting(row) {
  const ours = [...NOT_KEPT, "student", "item", "ref"];
  return Object.entries(row).some(([column, text]) => text && !ours.includes(column));
}

/**
 * @param {Row} row
 * @param {() => void} onType
 */
function rowView(row, onType) {
  const who = [row.name || row.file, row.student && `(${row.student})`].filter(Boolean).join(" ");
  const points = `${row.item === "total" ? "Total points" : "Points"}${row.out_of ? ` of ${row.out_of}` : ""}`;
  const asked =
    row.item === "whose?"
      ? { name: "belongs_to", label: "The student's ID or name" }
      : { name: "points", label: points };
  const main = field(asked, row, onType);
  main.dataset.field = `row ${row.ref}`;
  const fields = [
    (row.out_of !== "0" || row.points) && main,
    field({ name: "comment", label: "Comment" }, row, onType),
  ];
  return h(
    "li",
    { class: "card" },
    h(
      "fieldset",
      {},
      h("legend", {}, h("b", {}, who), ` · ${row.item}`),
      row.needs && h("p", { class: "needs" }, row.needs.replace(" under belongs_to", "")),
      (row.written || row.item.includes("(")) &&
        h("blockquote", {}, row.written || "Nothing is written."),
      row.expected && h("small", {}, row.item !== "total" && "A model answer: ", row.expected),
      h("div", { class: "row" }, fields),
    ),
  );
}
