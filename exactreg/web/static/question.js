// One question, answered and marked part by part. Its worked key ends the attempt.

import { button, fill, folded, h, newId, typeset } from "exactreg/dom.js";
import { AS_TYPED } from "exactreg/fields.js";
import { save } from "exactreg/files.js";
import { Live } from "exactreg/live.js";
import { badge } from "exactreg/verdicts.js";

/** @returns {Attempt} */
export function newAttempt() {
  return { answers: {}, checked: [], isRevealed: false };
}

/** @param {Question} question */
export function outOf(question) {
  return question.parts.reduce((sum, part) => sum + part.out_of, 0);
}

/** @param {number} points */
export function pointsText(points) {
  return String(Number(points.toFixed(2)));
}

/**
 * @param {Question} question
 * @param {Attempt} attempt It is changed in place.
 * @param {(points?: number) => void} onChange It has the points when they have been marked.
 * @param {() => void} onNext
 */
export function questionView(question, attempt, onChange, onNext) {
  const element = h("div", { class: "question" });
  const score = h("p", { class: "score", role: "status" });
  /** @type {Live} */
  const live = new Live(element, async (ask) => {
    const { answers, checked } = structuredClone(attempt);
    const marked = await ask("mark_answers", { key: question.key, answers });
    if (JSON.stringify(answers) !== JSON.stringify(attempt.answers)) return live.now();
    for (const own of parts) own.show(checked.includes(own.letter) ? marked : null);
    const points = checked.reduce((sum, letter) => sum + marked.parts[letter].points, 0);
    fill(score, `You have ${pointsText(points)} of ${pointsText(outOf(question))} points.`);
    onChange(points);
  });

  const parts = question.parts.map((part) =>
    partView(part, attempt, (isChecked) => {
      const wasChecked = attempt.checked.includes(part.letter);
      attempt.checked = attempt.checked.filter((letter) => letter !== part.letter);
      if (isChecked) attempt.checked.push(part.letter);
      onChange();
      if (isChecked || wasChecked) live.now();
    }),
  );

  const footnotes = h("div");
  function showKey() {
    for (const own of parts) own.reveal();
    fill(footnotes, typeset("div", question.footnotes, "quiet"));
    reveal.hidden = true;
  }
  const reveal = button("Show the worked key", () => {
    Object.assign(attempt, { isRevealed: true, checked: parts.map((own) => own.letter) });
    onChange();
    showKey();
    parts[0].element.focus();
    live.now();
  });
  if (attempt.isRevealed) showKey();
  if (attempt.checked.length) live.now();
  const { file, tables } = question;
  return fill(
    element,
    typeset("div", question.stem),
    file &&
      h(
        "p",
        {},
        button("Save the data", () => save(file), "link"),
      ),
    parts.map((own) => own.element),
    footnotes,
    tables && folded("Tables and formulas", typeset("div", tables)),
    live.element,
    score,
    h("div", { class: "row" }, reveal, button("New variant", onNext)),
  );
}

/**
 * @param {Part} part
 * @param {Attempt} attempt
 * @param {(isChecked: boolean) => void} onChange
 */
function partView(part, attempt, onChange) {
  const { letter, boxes, choices } = part;
  /**
   * @param {string} name
   * @param {string} text
   */
  function answer(name, text) {
    attempt.answers[name] = text;
    show(null);
    onChange(false);
  }
  /**
   * @template {HTMLInputElement | HTMLTextAreaElement} T
   * @param {string} name
   * @param {T} control
   */
  function bound(name, control) {
    control.value = attempt.answers[name] ?? "";
    control.oninput = () => answer(name, control.value);
    return control;
  }

  const remarks = boxes.map(() => h("span", { class: "remark", id: newId() }));
  const rights = boxes.map(() => h("span", { class: "right" }));
  const blanks = boxes.map(({ name, symbol, unit }, i) => {
    const described = { "aria-label": name, "aria-describedby": remarks[i].id };
    const input = bound(
      name,
      h("input", { type: "text", maxlength: 100, ...described, ...AS_TYPED }),
    );
    const label = h("label", {}, typeset("span", `${symbol} =`, "symbol"), input, unit);
    return h("div", { class: "blank" }, label, rights[i], remarks[i]);
  });

  const choiceName = `choice (${letter})`;
  const group = { type: part.takes_several ? "checkbox" : "radio", name: newId() };
  const ticks = choices.map(([value]) => {
    const checked = (attempt.answers[choiceName] ?? "").includes(value);
    const chosen = () => ticks.flatMap((own) => (own.checked ? own.value : [])).join(", ");
    return h("input", { ...group, value, checked, onchange: () => answer(choiceName, chosen()) });
  });
  const options = choices.map(([value, text], i) =>
    h("label", { class: "option" }, ticks[i], typeset("span", `${value}. ${text}`)),
  );

  const words = h("textarea", { rows: 2, maxlength: 1000 });
  const isMarked = boxes.length + choices.length > 0;
  const outcome = h("span", { role: "status" });
  const checker = button(`Check (${letter})`, () => onChange(true), "primary");
  const worth = part.out_of
    ? `${pointsText(part.out_of)} point${part.out_of === 1 ? "" : "s"}`
    : "";
  const solution = h("div");
  const controls = h(
    "fieldset",
    {},
    h(
      "legend",
      {},
      h("b", {}, `(${letter}) `),
      typeset("span", part.ask),
      " ",
      h("span", { class: "quiet" }, worth),
    ),
    typeset("div", part.more),
    blanks,
    options,
    part.takes_words &&
      h(
        "label",
        { class: "in-words" },
        "In words (not marked here)",
        bound(`words (${letter})`, words),
      ),
  );
  const footer = h("div", { class: "row" }, isMarked && checker, outcome);
  const element = h("div", { class: "card part", tabindex: -1 }, controls, footer, solution);
  controls.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement && !attempt.isRevealed)
      onChange(true);
  };

  /** @param {Values | null} marked */
  function show(marked) {
    for (const [i, { name }] of boxes.entries()) {
      /** @type {Verdict | undefined} */
      const own = marked?.boxes[name];
      fill(remarks[i], own && [badge(own.verdict), " ", own.hint]);
    }
    if (!marked || !isMarked) return fill(outcome);
    const { points, feedback, is_right } = marked.parts[letter];
    const verdict = attempt.answers[choiceName] && badge(is_right ? "correct" : "wrong");
    const earned = part.out_of ? `${pointsText(points)} of ${worth}. ` : "";
    return fill(outcome, verdict, " ", earned, feedback);
  }

  function reveal() {
    for (const own of controls.querySelectorAll("input, textarea")) {
      own.setAttribute(own.matches("[type=text], textarea") ? "readonly" : "disabled", "");
    }
    checker.hidden = true;
    for (const [i, { right }] of boxes.entries())
      fill(rights[i], "The key has ", typeset("span", right));
    for (const [i, [, , isRight]] of choices.entries()) {
      if (isRight) options[i].append(h("b", { class: "right" }, "the right choice"));
    }
    fill(solution, part.solution && typeset("div", part.solution, "solution"));
  }
  return { letter, element, show, reveal };
}
