import { button, fill } from "exactreg/dom.js";
import { field, segmented } from "exactreg/fields.js";
import { handle } from "exactreg/labs/handle.js";
import { Lab } from "exactreg/labs/lab.js";

/** @type {[string, string][]} */
const DISTANCES = [
  ["vertical", "Vertical"],
  ["horizontal", "Horizontal"],
  ["perpendicular", "Perpendicular"],
];

export function line() {
  const lab = new Lab(
    "line",
    "Drag the two handles up and down, until the squares are as small as you can make them.",
    { seed: 1, heights: [4, 6], distance: "vertical", is_revealed: false },
  );
  const { state } = lab;
  let heldAt = [0, 0];
  const handles = ["The line's left handle", "The line's right handle"].map((name, i) =>
    handle(
      name,
      lab,
      () => [heldAt[i], state.heights[i]],
      (_, y) => lab.set({ heights: state.heights.with(i, y) }),
    ),
  );
  lab.onScene = (scene) => {
    heldAt = scene.held_at;
    for (const own of handles) own.place();
  };
  const reveal = field(
    { name: "is_revealed", label: "Reveal the best line", kind: "flag" },
    state,
    () => lab.set({}),
  );
  function newPoints() {
    /** @type {HTMLInputElement} */ (reveal.querySelector("input")).checked = false;
    lab.set({ seed: state.seed + 1, is_revealed: false });
  }
  fill(
    lab.controls,
    segmented("Distances", DISTANCES, state.distance, (distance) => lab.set({ distance })),
    reveal,
    button("New points", newPoints),
  );
  return lab.view;
}
