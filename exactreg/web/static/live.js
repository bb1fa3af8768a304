// Keeping a result in step with its inputs. One that is out of step never passes for current.

import { button, fill, h } from "exactreg/dom.js";
import { ask, Refusal } from "exactreg/engine.js";
import { clearErrors, showError } from "exactreg/fields.js";

let view = new AbortController();

/** Work for the view that was showing is no longer wanted. */
export function leaveView() {
  view.abort();
  view = new AbortController();
}

export class Live {
  /** @type {AbortController | null} */
  #running = null;
  #isWanted = false;
  #timer = 0;
  #view = view.signal;
  #form;
  #work;
  #repeatsErrors;
  #notice = h("div", { class: "notice", role: "status" });
  result = h("div", { class: "result" });
  element = h("div", { class: "live" }, this.#notice, this.result);

  /**
   * @param {HTMLElement} form It holds the fields at which errors are shown.
   * @param {(ask: Ask) => Promise<unknown>} work
   * @param {boolean} repeatsErrors For a result that is a long way from its fields.
   */
  constructor(form, work, repeatsErrors = false) {
    this.#repeatsErrors = repeatsErrors;
    this.#form = form;
    this.#work = work;
  }

  /** After a pause in the typing. */
  soon = () => {
    this.result.ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.now, 120);
  };

  now = async () => {
    this.#timer = 0;
    this.#isWanted = true;
    this.result.ariaBusy = "true";
    if (this.#running) return this.#running.abort();
    while (this.#isWanted && !this.#view.aborted) {
      this.#isWanted = false;
      this.#running = new AbortController();
      await this.#once(AbortSignal.any([this.#running.signal, this.#view]));
      this.#running = null;
    }
    this.result.ariaBusy = this.#timer ? "true" : null;
  };

  /** @param {AbortSignal} unwanted */
  async #once(unwanted) {
    try {
      await this.#work(async (call, args, files = {}) => {
        const result = await ask({ call, args, files }, unwanted);
        this.#view.throwIfAborted();
        return result;
      });
      clearErrors(this.#form);
      this.#say();
    } catch (error) {
      if (!this.#isWanted) this.#fail(/** @type {Error} */ (error));
    }
  }

  /** @param {Error} error */
  #fail(error) {
    clearErrors(this.#form);
    const again = button("Try again", this.now);
    const place = error instanceof Refusal && showError(this.#form, error);
    if (place && !this.#repeatsErrors)
      this.#say("See the message at ", button(place.label, place.visit, "link"), ".");
    else if (error.name === "AbortError") this.#say("Cancelled. ", again);
    else this.#say(`${error.message} `, !(error instanceof Refusal) && again);
  }

  /** @param {Child[]} words With any, the result is out of date, and so it is hidden. */
  #say(...words) {
    fill(this.#notice, ...words);
    this.result.classList.toggle("stale", words.length > 0);
  }
}
