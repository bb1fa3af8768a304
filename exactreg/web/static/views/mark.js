// For instructors: a key and a download of submissions, to a gradebook and feedback.

import { button, fill, folded, h, typeset } from "exactreg/dom.js";
import { field } from "exactreg/fields.js";
import { byName, fileField, save } from "exactreg/files.js";
import { Live } from "exactreg/live.js";
import { bytesOf, settings } from "exactreg/parts.js";
import { hasWriting, ReviewTable } from "exactreg/review_table.js";
import { keep, recall } from "exactreg/store.js";

const DOWNLOADS = { gradebook: "Gradebook", feedback: "Feedback", review: "Review table" };
const NO_PDF = settings.lacks.pdf ? ` Work in a PDF is left for you. ${settings.lacks.pdf}` : "";
const FILES = [
  { name: "key", label: "The key", help: "It is keys/key.json in the set." },
  {
    name: "work",
    label: "Submissions",
    help: `A zip from Canvas or Moodle, or the files.${NO_PDF}`,
  },
  { name: "roster", label: "Roster", help: "Only if the set was made without one." },
  { name: "review", label: "An earlier review table", help: "It is added to what is typed here." },
];
const LEAD = "Whatever needs a person is left blank for you, and is never made 0.";
const WAITING = "Add the key and the submissions, and the class is marked here.";
const MEND = "Mend what is marked in red below, and then update the grades.";
const KEPT =
  "Your points and comments are kept in this browser. The files are not, so add them again " +
  "after a reload.";

/** @type {Record<string, Stored[]>} Students' work lasts only while the page is open. */
const held = { key: [], work: [], roster: [], review: [] };

/** @param {Stored} key */
async function setOf(key) {
  const text = await (await bytesOf(key.base64)).text();
  return text.match(/"set": *"([A-Z-]+)"/)?.[1] ?? "with no ID";
}

export function mark() {
  const options = recall("mark", { hint: false });
  const card = h("section", { class: "card", "aria-label": "Files" });
  const table = new ReviewTable();
  /** @type {Record<string, Stored> | null} */
  let downloads = null;
  let wanted = "";

  /** @type {Live} */
  const live = new Live(card, async (ask) => {
    const [[key], [roster], [review]] = [held.key, held.roster, held.review];
    const kind = wanted;
    [downloads, wanted] = [null, ""];
    if (!key || !held.work.length) return fill(live.result, h("p", { class: "quiet" }, WAITING));
    table.name = `review ${await setOf(key)}`;
    table.isChanged = false;
    const names = { key: key.name, roster: roster?.name ?? null, review: review?.name ?? null };
    const args = {
      ...names,
      work: held.work.map((own) => own.name),
      typed: table.typed,
      ...options,
    };
    const files = byName(key, roster, review, ...held.work);
    const marked = await ask("mark_class", args, files);
    if (table.isChanged) return download(kind); // something was typed meanwhile
    if (review && !marked.faults.length) {
      table.remember(marked.rows.filter(hasWriting));
      held.review.length = 0;
      showFiles();
    }
    table.show(marked.rows, marked.faults);
    reviewing.hidden = false;
    if (marked.faults.length) return fill(live.result, h("p", { class: "notice" }, MEND));
    downloads = marked.files;
    const buttons = Object.entries(DOWNLOADS).map(
      ([name, label]) => name in marked.files && button(label, () => download(name), "primary"),
    );
    const row = h("div", { class: "row" }, h("b", {}, "Download"), buttons);
    fill(live.result, row, h("h2", {}, marked.title), typeset("div", marked.html));
    if (kind) await save(marked.files[kind]);
  });

  /** @param {string} kind It always has the points as they now stand. */
  function download(kind) {
    if (downloads && !table.isChanged) return save(downloads[kind]);
    wanted = kind;
    return live.now();
  }

  const reviewing = h("div", {}, table.element, button("Update the grades", live.now, "primary"));

  function changed() {
    keep("mark", options);
    reviewing.hidden = true;
    downloads = null;
    live.now();
  }

  function showFiles() {
    const [key, work, ...others] = FILES.map((own) =>
      fileField(own, held[own.name], changed, own.name === "work"),
    );
    const about = { name: "hint", label: "Leave the right answers out of the feedback" };
    const hint = field({ ...about, kind: "flag" }, options, changed);
    fill(
      card,
      key,
      work,
      folded("A roster, or an earlier review", others),
      hint,
      h("small", {}, KEPT),
    );
  }
  showFiles();
  changed();
  const form = h(
    "div",
    { class: "columns reversed" },
    card,
    h("section", { "aria-label": "Results" }, live.element, reviewing),
  );
  return [h("p", { class: "lead" }, LEAD), form];
}
