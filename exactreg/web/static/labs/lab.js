// What the labs share: a plot that Python draws, the controls beside it, and things to drag on it.

import { linkedSet } from "exactreg/data_input.js";
import { fill, h, typeset, watchWidth } from "exactreg/dom.js";
import { field } from "exactreg/fields.js";
import { Live } from "exactreg/live.js";
import { keep, recall } from "exactreg/store.js";

/** @template {Values} T */
export class Lab {
  controls = h("div", { class: "controls" });
  /** Things to drag lie here, over the plot. */
  overlay = h("div");
  /** @type {Record<string, [number, number]> | null} The plot's frame, in pixels and in units. */
  frame = null;
  /** @type {(scene: Values) => void} */
  onScene = () => {};
  #name;
  #live;

  /**
   * @param {string} name That of its call too.
   * @param {string} lead
   * @param {T} fresh
   * @param {(state: T) => Values} [args]
   */
  constructor(name, lead, fresh, args = (state) => state) {
    this.#name = name;
    this.state = recall(`lab ${name}`, fresh);
    const [plot, figures, words] = [h("div"), h("dl", { class: "figures" }), h("div")];
    const form = h("div", { class: `columns lab ${name}` });
    let room = 700;
    this.#live = new Live(form, async (ask) => {
      const scene = await ask(name, { ...args(this.state), room });
      /** @param {[string, string]} figure */
      const tile = ([label, value]) =>
        h("div", {}, h("dt", {}, label), h("dd", {}, typeset("span", value)));
      fill(plot, typeset("div", scene.plot, "plot"));
      fill(figures, scene.figures.map(tile));
      fill(words, typeset("div", scene.html));
      this.frame = scene.frame;
      this.onScene(scene);
    });
    figures.ariaLive = "polite";
    fill(this.#live.result, h("div", { class: "stage" }, plot, this.overlay), figures);
    watchWidth(this.#live.element, (width) => {
      room = width;
      this.#live.now();
    });
    const side = h("section", { class: "card", "aria-label": "Controls" }, this.controls);
    fill(
      form,
      this.#live.element,
      side,
      h("section", { class: "words", "aria-label": "What it shows" }, words),
    );
    this.view = [h("p", { class: "lead" }, lead), form];
  }

  /** @param {Partial<T>} changes */
  set(changes) {
    keep(`lab ${this.#name}`, Object.assign(this.state, changes));
    this.#live.now();
  }

  /**
   * A choice among the bundled sets, which a link may have made already.
   * @param {string[]} names
   * @param {URLSearchParams} link
   * @param {Partial<T>} afresh What changes with the data.
   */
  dataChoice(names, link, afresh) {
    const data = linkedSet(link);
    if (data) keep(`lab ${this.#name}`, Object.assign(this.state, afresh, { data }));
    const choices = [...new Set([...names, this.state.data])];
    const about = { name: "data", label: "Data", choices, isRequired: true };
    return field({ ...about, kind: "choice" }, this.state, () => this.set(afresh));
  }
}
