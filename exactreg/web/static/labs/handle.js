// Something to drag across a plot, with a pointer or with the arrow keys.

import { h } from "exactreg/dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {number} value
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
function rescaled(value, from, to) {
  return to[0] + ((value - from[0]) / (from[1] - from[0])) * (to[1] - to[0]);
}

/**
 * To the nearest tenth, and inside the ends.
 * @param {number} value
 * @param {[number, number]} ends
 */
function snapped(value, [low, high]) {
  const tenths = Math.min(Math.max(value * 10, Math.ceil(low * 10)), Math.floor(high * 10));
  return Math.round(tenths) / 10;
}

/**
 * @param {string} name
 * @param {{frame: Record<string, [number, number]> | null, overlay: HTMLElement}} lab
 * @param {() => number[]} where
 * @param {(x: number, y: number) => void} onMove
 */
export function handle(name, lab, where, onMove) {
  const element = h("button", { type: "button", class: "handle", hidden: true });
  // Screen readers then pass the arrow keys on, and do not use them for themselves.
  element.role = "application";
  element.ariaRoleDescription = "point to move with the arrow keys";

  function place() {
    if (!lab.frame) return;
    const [x, y] = where();
    element.style.left = `${rescaled(snapped(x, lab.frame.x), lab.frame.x, lab.frame.across)}px`;
    element.style.top = `${rescaled(snapped(y, lab.frame.y), lab.frame.y, lab.frame.up)}px`;
    element.ariaLabel = `${name}, at ${x} across and ${y} up`;
    element.hidden = false;
  }

  /** @param {number[]} spot */
  function move([x, y]) {
    if (lab.frame) onMove(snapped(x, lab.frame.x), snapped(y, lab.frame.y));
    place();
  }

  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    element.focus();
  };
  element.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!lab.frame || !element.hasPointerCapture(pointerId)) return;
    const { left, top } = /** @type {Element} */ (element.offsetParent).getBoundingClientRect();
    const { across, up, x, y } = lab.frame;
    move([rescaled(clientX - left, across, x), rescaled(clientY - top, up, y)]);
  };
  element.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    move(where().map((own, i) => own + arrow[i] * (event.shiftKey ? 1 : 0.1)));
  };
  lab.overlay.append(element);
  return { element, place };
}
