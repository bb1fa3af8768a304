import { button, fill, h } from "exactreg/dom.js";
import { handle } from "exactreg/labs/handle.js";
import { Lab } from "exactreg/labs/lab.js";

const START = [
  [1, 2],
  [2, 3.5],
  [3, 3],
  [4, 4.8],
  [5, 4.2],
  [6, 6],
  [7, 5.6],
  [8, 7],
  [14, 3],
];

export function leverage() {
  const lab = new Lab(
    "leverage",
    "Drag any point. To move the line, it must be unusual in x and far from the others' line.",
    { points: START, chosen: START.length - 1 },
  );
  const { state } = lab;
  const handles = START.map((_, i) => {
    const move = (/** @type {number[]} */ ...spot) =>
      lab.set({ points: state.points.with(i, spot) });
    const own = handle(`Point ${i + 1}`, lab, () => state.points[i], move);
    own.element.onfocus = () => lab.set({ chosen: i });
    return own;
  });
  lab.onScene = () => {
    for (const [i, own] of handles.entries()) {
      own.place();
      own.element.classList.toggle("resting", i !== state.chosen);
    }
  };
  fill(
    lab.controls,
    h(
      "p",
      {},
      "The figures are for the point with the ring. The arrow keys move it too, and with Shift they move it further.",
    ),
    button("Put the points back", () => lab.set({ points: START, chosen: START.length - 1 })),
  );
  return lab.view;
}
