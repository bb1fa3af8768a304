// A box for lines of text, with each line's number before it and a remark beside it.
// The text area lies over a hidden copy of its lines, which gives each row its height.

import { fill, h } from "exactreg/dom.js";
import { AS_TYPED, labelled } from "exactreg/fields.js";

export class Editor {
  #area = h("textarea", AS_TYPED);
  #rows = h("div", { class: "rows", "aria-hidden": "true" });
  /** @type {Map<number, {text: string, remark: Node}>} */
  #remarks = new Map();

  /**
   * @param {Field} about
   * @param {string} text
   * @param {(text: string) => void} onChange
   */
  constructor(about, text, onChange, classes = "") {
    this.#area.placeholder = about.example ?? "";
    this.#area.oninput = () => {
      this.#draw();
      onChange(this.#area.value);
    };
    const box = h("div", { class: `editor ${classes}` }, this.#rows, this.#area);
    this.element = labelled(about, this.#area, box);
    this.text = text;
  }

  /** @param {string} text */
  set text(text) {
    this.#area.value = text;
    this.#draw();
  }

  /**
   * A remark is shown only for as long as its line stays as it was in `text`.
   * @param {string} text
   * @param {[line: number, remark: Node][]} remarks
   */
  remarkOn(text, remarks) {
    const lines = text.split("\n");
    this.#remarks = new Map(remarks.map(([n, remark]) => [n, { text: lines[n - 1], remark }]));
    this.#draw();
  }

  /** @param {number} line */
  select(line) {
    const lines = this.#area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, own) => sum + own.length + 1, 0);
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#rows.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  #draw() {
    const rows = this.#area.value.split("\n").map((text, i) => {
      const known = this.#remarks.get(i + 1);
      const beside = h("span", { class: "beside" }, known?.text === text && known.remark);
      return h("div", {}, h("span", { class: "number" }, `${i + 1}`), h("pre", {}, text), beside);
    });
    fill(this.#rows, rows);
  }
}
