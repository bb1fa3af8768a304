// An instructor's practice page starts here. Its variants were drawn when it was written.

import { fill, h } from "exactreg/dom.js";
import { field } from "exactreg/fields.js";
import { frame } from "exactreg/frame.js";
import { leaveView } from "exactreg/live.js";
import { settings } from "exactreg/parts.js";
import { newAttempt, outOf, pointsText, questionView } from "exactreg/question.js";
import { connect } from "exactreg/scorm.js";
import { forget, keep, recall } from "exactreg/store.js";

const { title, id, questions, is_scorm } = settings.practice;
const course = is_scorm ? connect() : null;
const name = `practice ${id}`;

const fresh = {
  id,
  shown: "0",
  standings: questions.map(({ variants }) => ({
    variant: Math.floor(Math.random() * variants.length),
    best: 0,
    isDone: false,
    attempt: newAttempt(),
  })),
};
const kept = course ? course.recall() : recall(name, fresh);
const state = kept.id === id ? /** @type {typeof fresh} */ (kept) : fresh;

/** The state, and then the same with fewer and fewer answers. Scores are never left out. */
function* shorterAndShorter() {
  const copy = structuredClone(state);
  yield copy;
  const shown = copy.standings[Number(copy.shown)];
  for (const own of [...copy.standings.filter((other) => other !== shown), shown]) {
    Object.assign(own.attempt, { answers: {}, checked: [] });
    yield copy;
  }
}

const total = h("p", { class: "lead" });
const possible = questions.reduce((sum, own) => sum + outOf(own.variants[0]), 0);

function remember() {
  if (course) course.keep(shorterAndShorter());
  else keep(name, state);
  const points = state.standings.reduce((sum, own) => sum + own.best, 0);
  const best = `Your best tries come to ${pointsText(points)} of ${pointsText(possible)} points.`;
  fill(total, best, " Try as often as you like.");
  return possible ? (100 * points) / possible : 100;
}

const place = h("div");

function show() {
  leaveView();
  const { title: heading, variants } = questions[Number(state.shown)];
  const standing = state.standings[Number(state.shown)];
  const question = variants[standing.variant];

  /** @param {number} [points] */
  function changed(points) {
    const marked = question.parts.filter((part) => part.boxes.length + part.choices.length > 0);
    const isAllChecked = marked.every((part) => standing.attempt.checked.includes(part.letter));
    standing.best = Math.max(standing.best, points ?? 0);
    standing.isDone ||= isAllChecked;
    const percent = remember();
    if (points !== undefined)
      course?.report(
        percent,
        state.standings.every((own) => own.isDone),
      );
  }
  function next() {
    standing.variant = (standing.variant + 1) % variants.length;
    standing.attempt = newAttempt();
    show();
    main.focus();
    scrollTo(0, 0);
  }
  fill(place, h("h2", {}, heading), questionView(question, standing.attempt, changed, next));
  remember();
}

const whereKept = course
  ? "Your score and your answers are kept by your course."
  : `Your answers stay in this browser.${is_scorm ? " No course was found, so no score is reported." : ""}`;
const main = frame(null, whereKept, course ? null : () => forget(name));
/** @type {[string, string][]} */
const choices = questions.map((own, i) => [String(i), `${i + 1}. ${own.title}`]);
const about = { name: "shown", label: "Question", choices, isRequired: true };
const picker = questions.length > 1 && field({ ...about, kind: "choice" }, state, show);
fill(main, h("div", { class: "narrow-page" }, h("h1", {}, title), total, picker, place));
show();
