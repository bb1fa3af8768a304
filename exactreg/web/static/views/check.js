// Check my work: a verdict beside each line, then hints, and the right step only on request.

import { dataFrom, dataInput, linkedSet, requestFor } from "exactreg/data_input.js";
import { button, fill, folded, h, typeset } from "exactreg/dom.js";
import { Editor } from "exactreg/editor.js";
import { field, moreFields } from "exactreg/fields.js";
import { byName, opener } from "exactreg/files.js";
import { Live } from "exactreg/live.js";
import { settings } from "exactreg/parts.js";
import { keep, recall } from "exactreg/store.js";
import { badge, gravest } from "exactreg/verdicts.js";

/** @type {Field[]} */
const QUESTION = [
  {
    name: "model",
    label: "Model",
    example: "y ~ x",
    help: "Two columns need none: the second is fitted on the first.",
  },
  {
    name: "given",
    label: "Given values",
    kind: "lines",
    example: "n = 49\nSST = 53637.3",
    help: "Any summaries that the question gives you, one to a line.",
  },
];
const WORK = {
  name: "work",
  label: "Your working",
  example: "Type or paste it as you would write it, such as b1 = -30/82.5 = -0.364",
};

/** @param {URLSearchParams} link */
export function check(link) {
  const { example } = settings;
  const fresh = { work: example.work, data: dataFrom("hurricanes"), options: {} };
  /** @type {{work: string, data: DataChoice, options: Values}} */
  const state = recall("check", structuredClone(fresh));
  const form = h("div", { class: "columns" });
  const summary = h("h2", { "aria-live": "polite" });
  const details = h("div");
  const intro = h("p", { class: "lead" });
  /** @type {Stored[]} */
  let opened = [];

  const live = new Live(form, async (ask) => {
    const { typed, files } = requestFor(state.data);
    for (const file of opened.splice(0)) {
      const text = await ask("read_work", { name: file.name }, byName(file));
      setWork(state.work.trim() ? `${state.work.trimEnd()}\n\n${text}` : text);
    }
    const { work } = state;
    try {
      if (typed.data && !settings.datasets[typed.data]) {
        data.showRead(await ask("columns", { typed }, files));
      }
      const asked = { work, typed: { ...typed, ...state.options } };
      show(work, work.trim() ? await ask("check", asked, files) : NOTHING_YET);
    } catch (error) {
      editor.remarkOn("", []);
      throw error;
    }
  });

  /**
   * @param {string} work
   * @param {Values} answer
   */
  function show(work, { summary: words, verdicts, notes }) {
    editor.remarkOn(work, besideTheLines(verdicts));
    if (summary.textContent !== words) fill(summary, words);
    fill(details, explained(verdicts, notes, editor));
  }

  function changed() {
    keep("check", state);
    showIntro();
    live.soon();
  }

  /** @param {string} text */
  function setWork(text) {
    editor.text = state.work = text;
    keep("check", state);
    showIntro();
  }

  function showIntro() {
    const isExample = state.work === example.work;
    fill(
      intro,
      isExample
        ? "This is a student's working, with one slip in it. Change a number, or type your own."
        : "Give the data and your working. Each line is checked as you type.",
    );
  }

  /** @param {string} work What to start from. */
  function startAgain(work) {
    const isOwn = state.work.trim() && state.work !== example.work;
    const losesGivens = work && Object.values(state.options).some(Boolean);
    if ((isOwn || losesGivens) && !confirm("Replace what you have typed here?")) return;
    setWork(work);
    if (work) {
      Object.assign(state, { options: {} }).data.source = "hurricanes";
      showQuestion();
    } else editor.select(1);
    changed();
  }

  const editor = new Editor(WORK, state.work, (text) => {
    state.work = text;
    changed();
  });
  const question = h("section", { class: "card", "aria-label": "The question" });
  /** @type {ReturnType<typeof dataInput>} */
  let data;
  function showQuestion() {
    data = dataInput(state.data, changed, true);
    const fields = QUESTION.map((own) => field(own, state.options, changed));
    const more = moreFields("More about the question", settings.checking, state.options, changed);
    fill(question, data.element, fields, more);
  }
  const open = opener(
    "Open a document",
    editor.element,
    (files) => {
      if (state.work === example.work) setWork("");
      opened = files;
      live.now();
    },
    true,
  );
  const actions = h(
    "div",
    { class: "row" },
    button("Start empty", () => startAgain("")),
    open,
    button("Show the example", () => startAgain(example.work), "link"),
  );

  const linked = linkedSet(link);
  if (linked && linked !== state.data.source) {
    Object.assign(state, { options: {} }).data.source = linked;
    if (state.work === example.work) setWork("");
    keep("check", state);
  }
  showQuestion();
  showIntro();
  fill(live.result, summary, details);
  fill(
    form,
    h("section", { "aria-label": "Your work" }, editor.element, actions, live.element),
    question,
  );
  if (JSON.stringify(state) === JSON.stringify(fresh)) show(example.work, example.answer);
  else live.now();
  return [intro, form];
}

const NOTHING_YET = { summary: "Nothing to check yet", verdicts: [], notes: [] };

/**
 * @param {Verdict[]} verdicts
 * @returns {[number, Node][]}
 */
function besideTheLines(verdicts) {
  return [...Map.groupBy(verdicts, (own) => own.line ?? 0)].map(([line, own]) => {
    const read = own.flatMap((one) => one.read || []).join(", ");
    return [line, h("span", {}, badge(gravest(own)), typeset("span", read))];
  });
}

/**
 * @param {Verdict[]} verdicts
 * @param {string[]} notes
 * @param {Editor} editor
 */
function explained(verdicts, notes, editor) {
  /** @param {Verdict} own */
  const item = ({ verdict, line = 0, read, meaning, hint, step }) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "row" },
        button(`Line ${line}`, () => editor.select(line), "link"),
        badge(verdict),
        read && typeset("span", read),
        meaning && h("span", { class: "quiet" }, meaning),
      ),
      hint && h("p", {}, hint),
      step && folded("Show the right step", typeset("div", step)),
    );
  const groups = Map.groupBy(
    verdicts,
    (own) => ["correct", "setting"].includes(own.verdict) && !own.step,
  );
  const isError = (/** @type {Verdict} */ own) =>
    Number(["mistake", "wrong"].includes(own.verdict));
  const notable = (groups.get(false) ?? []).sort((a, b) => isError(b) - isError(a));
  const right = groups.get(true);
  return [
    h("ul", { class: "hints" }, notable.map(item)),
    right && folded("How the other lines were read", h("ul", { class: "hints" }, right.map(item))),
    notes.map((note) => h("small", {}, note)),
  ];
}
