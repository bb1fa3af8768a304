// Practice on the built-in kinds. Each kind keeps its variant and its answers.

import { fill, h } from "exactreg/dom.js";
import { field } from "exactreg/fields.js";
import { Live } from "exactreg/live.js";
import { settings } from "exactreg/parts.js";
import { newAttempt, questionView } from "exactreg/question.js";
import { keep, recall } from "exactreg/store.js";

/** @type {[string, string][]} */
const NUMBERS = [
  ["easy", "easy numbers"],
  ["medium", "short decimals"],
  ["hard", "realistic data"],
];

/** @param {URLSearchParams} link */
export function practice(link) {
  /** @type {{kind: string, difficulty: string, tries: Record<string, {seed: number, attempt: Attempt}>}} */
  const state = recall("practice", { kind: "line", difficulty: "easy", tries: {} });
  const linked = link.get("kind") ?? "";
  if (Object.hasOwn(settings.kinds, linked)) state.kind = linked;
  const form = h("div", { class: "narrow-page" });
  const remember = () => keep("practice", state);

  const live = new Live(form, async (ask) => {
    const { kind, difficulty } = state;
    const name = `${kind} ${difficulty}`;
    state.tries[name] ??= {
      seed: crypto.getRandomValues(new Uint32Array(1))[0],
      attempt: newAttempt(),
    };
    const { seed, attempt } = state.tries[name];
    remember();
    const question = await ask("new_question", { kind, difficulty, seed });
    function next() {
      delete state.tries[name];
      form.scrollIntoView();
      form.querySelector("select")?.focus();
      live.now();
    }
    fill(
      live.result,
      h("h2", {}, settings.kinds[kind]),
      questionView(question, attempt, remember, next),
    );
  });
  const kinds = {
    name: "kind",
    label: "Kind of question",
    choices: Object.entries(settings.kinds),
  };
  const pickers = [kinds, { name: "difficulty", label: "With", choices: NUMBERS }].map((about) =>
    field({ ...about, kind: "choice", isRequired: true }, state, live.now),
  );
  live.now();
  const lead =
    "Answer a part, and check it. After a slip, later parts are marked on your own numbers.";
  return [
    h("p", { class: "lead" }, lead),
    fill(form, h("div", { class: "row" }, pickers), live.element),
  ];
}
