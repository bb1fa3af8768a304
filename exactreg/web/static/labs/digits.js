import { fill } from "exactreg/dom.js";
import { slider } from "exactreg/fields.js";
import { Lab } from "exactreg/labs/lab.js";

/** @param {URLSearchParams} link */
export function digits(link) {
  const lab = new Lab(
    "digits",
    "Five methods would all give the same line, if the calculator never rounded. Take its " +
      "digits away, and see which fails first.",
    { data: "hurricanes", size: 5 },
  );
  const range = { min: 2, max: 14, value: lab.state.size };
  fill(
    lab.controls,
    slider("Digits in the calculator", range, (size) => lab.set({ size })),
    lab.dataChoice(["hurricanes", "anscombe", "melanoma", "longley"], link, {}),
  );
  return lab.view;
}
