import { button, fill, h } from "exactreg/dom.js";
import { field, slider } from "exactreg/fields.js";
import { Lab } from "exactreg/labs/lab.js";
import { settings } from "exactreg/parts.js";

const FIRST_VALUES = 40_000; // in all the samples together: few enough to follow a slider

/**
 * @param {string} name
 * @returns {Values}
 */
function usual(name) {
  const { n, error_share } = settings.simulations[name];
  const runs = 100 * Math.min(Math.ceil(FIRST_VALUES / n / 100), 10);
  return { seed: 1, n, runs, error_share: error_share || null };
}

/** @param {URLSearchParams} link */
export function simulate(link) {
  const lab = new Lab(
    "simulation",
    "Draw many samples from a truth that is known, and set what happens beside what theory says.",
    { name: "coverage", settings: usual("coverage") },
  );
  const { state } = lab;
  const name = link.get("name") ?? "";
  if (Object.hasOwn(settings.simulations, name)) lab.set({ name, settings: usual(name) });
  const sliders = h("div");
  /** @param {Values} changes */
  const set = (changes) => lab.set({ settings: { ...state.settings, ...changes } });

  function showSliders() {
    const kind = settings.simulations[state.name];
    const { n, runs, error_share } = state.settings;
    const share = { min: 0.05, max: 0.95, step: 0.05, value: error_share };
    fill(
      sliders,
      slider("Size of each sample", { min: kind.least_n, max: 2 * kind.n, value: n }, (value) =>
        set({ n: value }),
      ),
      slider("Samples", { min: 100, max: 10_000, step: 100, value: runs }, (value) =>
        set({ runs: value }),
      ),
      error_share &&
        slider("Share of variance that is error", share, (value) => set({ error_share: value })),
    );
  }
  /** @type {[string, string][]} */
  const choices = Object.entries(settings.simulations).map(([key, own]) => [key, own.question]);
  const about = { name: "name", label: "Question", choices, isRequired: true };
  const question = field({ ...about, kind: "choice" }, state, () => {
    lab.set({ settings: usual(state.name) });
    showSliders();
  });
  showSliders();
  fill(
    lab.controls,
    question,
    sliders,
    button("Draw again", () => set({ seed: state.settings.seed + 1 })),
  );
  return lab.view;
}
