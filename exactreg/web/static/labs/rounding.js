import { fill, h } from "exactreg/dom.js";
import { slider } from "exactreg/fields.js";
import { Lab } from "exactreg/labs/lab.js";

/** @param {URLSearchParams} link */
export function rounding(link) {
  /** @type {{origin: number, at: number | null}} */
  const afresh = { origin: 0, at: null };
  const lab = new Lab(
    "rounding",
    "One decimal seems harmless, yet it can ruin a prediction. Add decimals, or keep one and " +
      "drag the origin toward the data.",
    { data: "hurricanes", places: [1, 1], ...afresh },
  );
  const data = lab.dataChoice(["hurricanes", "melanoma", "galton", "anscombe"], link, afresh);
  const { state } = lab;
  const places = ["intercept", "slope"].map((name, i) =>
    slider(`Decimals in the ${name}`, { min: 0, max: 6, value: state.places[i] }, (value) =>
      lab.set({ places: state.places.with(i, value) }),
    ),
  );
  const alongX = h("div");
  let shown = "";
  lab.onScene = ({ name, low, high }) => {
    if (shown === `${name} ${high}`) return;
    shown = `${name} ${high}`;
    const origin = { min: Math.min(0, low), max: high, value: state.origin };
    const at = { min: low, max: high, value: state.at ?? high };
    fill(
      alongX,
      slider(`Measure ${name} from`, origin, (value) => lab.set({ origin: value })),
      slider(`Predict at ${name}`, at, (value) => lab.set({ at: value })),
    );
  };
  fill(lab.controls, places, alongX, data);
  return lab.view;
}
