// Work is kept in this browser, so that it survives a reload. It is sent nowhere.

import { fill, h } from "exactreg/dom.js";

const PREFIX = "exactreg app ";
export const storeWarning = h("div", { class: "notice", role: "status" });
/** @type {Map<string, any>} What could not be stored is still kept while the page is open. */
const unstored = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fresh
 * @returns {T}
 */
export function recall(name, fresh) {
  try {
    return (
      unstored.get(name) ?? { ...fresh, ...JSON.parse(localStorage.getItem(PREFIX + name) ?? "{}") }
    );
  } catch {
    return fresh;
  }
}

/**
 * @param {string} name
 * @param {unknown} state
 */
export function keep(name, state) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(state));
    unstored.delete(name);
  } catch {
    unstored.set(name, state);
  }
  const warning = "This browser cannot keep all of your work, so a reload would lose some of it.";
  fill(storeWarning, unstored.size > 0 && warning);
}

/** @param {string} start Of the names to forget. */
export function forget(start) {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX + start)) localStorage.removeItem(key);
    }
  } catch {
    // Where there is no storage, nothing was kept.
  }
}
