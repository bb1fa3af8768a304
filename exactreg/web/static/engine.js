// Asking Python, one call at a time. Long work shows its progress, and can be cancelled.

import { server, worker } from "exactreg/backends.js";
import { button, fill, h } from "exactreg/dom.js";
import { settings } from "exactreg/parts.js";

const QUIET = 500; // milliseconds before work is said to be going on

export class Refusal extends Error {
  /** @param {{message: string, field?: string, offers?: Offer[]}} error */
  constructor({ message, field = "", offers = [] }) {
    super(message);
    this.field = field;
    this.offers = offers;
  }
}

const doing = h("span", { role: "status" });
const controls = h("span");
export const statusBar = h("aside", { class: "status", "aria-label": "Progress" }, doing, controls);

/**
 * @param {string} text
 * @param {() => void} [cancel]
 */
function showStatus(text, cancel) {
  doing.textContent = text;
  const bar = h("progress", { "aria-label": "Working" });
  fill(controls, text && [bar, cancel && button("Cancel", cancel)]);
}

const backend = settings.is_served ? server() : worker();
/** @type {Promise<unknown>} */
let turn = whenReady().catch((error) => fill(doing, error.message));

async function whenReady() {
  const timer = setTimeout(() => showStatus("Getting ready. You can start typing."), 100);
  try {
    await backend.ready;
  } finally {
    clearTimeout(timer);
    showStatus("");
  }
  document.documentElement.dataset.ready = "";
}

/**
 * @param {Values} request
 * @param {AbortSignal} unwanted Quick work is still finished, since stopping it would cost more.
 */
export function ask(request, unwanted) {
  const job = turn.then(() => run(JSON.stringify(request), unwanted));
  turn = job.catch(() => {});
  return job;
}

/**
 * @param {string} request
 * @param {AbortSignal} unwanted
 */
async function run(request, unwanted) {
  if (request.length > (settings.largest ?? Number.POSITIVE_INFINITY)) {
    throw new Error("That is too much for this page. Use exactreg from a terminal for it.");
  }
  await whenReady();
  unwanted.throwIfAborted();
  const stop = new AbortController();
  const began = performance.now();
  const cancel = () => stop.abort();
  const timers = [setTimeout(() => showStatus(doing.textContent || "Working", cancel), QUIET)];
  const giveUp = () =>
    timers.push(setTimeout(cancel, began + backend.patience - performance.now()));
  unwanted.addEventListener("abort", giveUp);
  try {
    const reply = await backend.send(request, (text) => fill(doing, text), stop.signal);
    if (reply.error) throw new Refusal(reply.error);
    return reply.result;
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    unwanted.removeEventListener("abort", giveUp);
    timers.forEach(clearTimeout);
    showStatus("");
  }
}
