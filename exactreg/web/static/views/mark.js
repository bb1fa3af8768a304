// For instructors: a key and a download of submissions, to a gradebook and feedback.

import { button, fill, folded, h, typeset } from "exactreg/dom.js";
import { field } from "exactreg/fields.js";
import { byName, fileField, save } from "exactreg/files.js";
import { Live } from "exactreg/live.js";
import { bytesOf } from "exactreg/parts.js";
import { keep, recall } from "exactreg/store.js";

/** @typedef {Record<string, string>} Row */

const TYPED = ["points", "comment", "belongs_to"];
const NOT_KEPT = ["needs", "name", "written", "expected", "out_of", "file"];
const DOWNLOADS = { gradebook: "Gradebook", feedback: "Feedback", review: "Review table" };
/** @type {Record<string, Stored[]>} Students' work lasts only while the page is open. */
const held = { key: [], work: [], roster: [], review: [] };
const FILES = [
  { name: "key", label: "The key", help: "It is keys/key.json in the set." },
  {
    name: "work",
    label: "Submissions",
    help: "A zip as Canvas or Moodle gives it, or the files themselves.",
  },
  { name: "roster", label: "Roster", help: "Only if the set was made without one." },
  {
    name: "review",
    label: "An earlier review table",
    help: "What is typed in it is added to what is typed here.",
  },
];

/** @param {Stored} key */
async function setOf(key) {
  const text = await (await bytesOf(key.base64)).text();
  return text.match(/"set": *"([A-Z-]+)"/)?.[1] ?? "with no ID";
}

export function mark() {
  const options = recall("mark", { hint: false, showsAll: false });
  const form = h("div", { class: "columns reversed" });
  const [report, table] = [h("div"), h("div")];
  /** @type {{rows: Row[], files: Record<string, Stored>} | null} */
  let marked = null;
  let name = "";
  let isChanged = false;
  let wanted = "";

  /** @returns {Record<string, Row>} What has been typed for this set, by each row's ref. */
  const typed = () => recall(name, {});

  /** @param {Row[]} rows */
  function remember(rows) {
    const lean = rows.map((row) =>
      Object.entries(row).filter(([column]) => !NOT_KEPT.includes(column)),
    );
    keep(name, {
      ...typed(),
      ...Object.fromEntries(lean.map((own, i) => [rows[i].ref, Object.fromEntries(own)])),
    });
  }

  /** @type {Live} */
  const live = new Live(form, async (ask) => {
    const [[key], [roster], [review]] = [held.key, held.roster, held.review];
    if (!key || !held.work.length) {
      marked = null;
      return fill(
        live.result,
        h(
          "p",
          { class: "quiet" },
          "Add the key and the submissions, and the class is marked here.",
        ),
      );
    }
    name = `review ${await setOf(key)}`;
    isChanged = false;
    const args = {
      key: key.name,
      work: held.work.map((own) => own.name),
      roster: roster?.name ?? null,
      review: review?.name ?? null,
      typed: Object.values(typed()),
      hint: options.hint,
    };
    const answer = await ask("mark_class", args, byName(key, roster, review, ...held.work));
    if (isChanged) return live.now(); // something was typed meanwhile
    marked = answer;
    if (review) {
      remember(answer.rows.filter(hasOwnWriting));
      held.review.length = 0;
      showFiles();
    }
    fill(report, h("h2", {}, answer.title), typeset("div", answer.html));
    showRows();
    const buttons = Object.entries(DOWNLOADS).map(
      ([kind, label]) => kind in answer.files && button(label, () => download(kind), "primary"),
    );
    const row = h(
      "div",
      { class: "row", role: "group", "aria-label": "Download" },
      h("b", {}, "Download"),
      buttons,
    );
    fill(live.result, row, report);
    if (wanted) await save(answer.files[wanted]);
    wanted = "";
  });

  /** @param {string} kind It always has the points as they now stand. */
  function download(kind) {
    if (marked && !isChanged && !live.result.ariaBusy) return save(marked.files[kind]);
    wanted = kind;
    return live.now();
  }

  const list = h("ul", { class: "review" });
  function showRows() {
    const isShown = (/** @type {Row} */ row) => options.showsAll || row.needs || hasOwnWriting(row);
    const onType = (/** @type {Row} */ row) => {
      isChanged = true;
      remember([row]);
    };
    fill(
      list,
      marked?.rows.filter(isShown).map((row) => reviewRow(row, onType)),
    );
    table.hidden = !marked;
  }
  const all = field(
    { name: "showsAll", label: "Show every student", kind: "flag" },
    options,
    () => {
      keep("mark", options);
      showRows();
    },
  );
  fill(
    table,
    h("h2", {}, "For you to look at"),
    all,
    list,
    button("Update the grades", live.now, "primary"),
  );

  const card = h("section", { class: "card", "aria-label": "Files" });
  function changed() {
    keep("mark", options);
    table.hidden = true;
    live.now();
  }
  function showFiles() {
    const [key, work, ...others] = FILES.map((own) =>
      fileField(own, held[own.name], changed, own.name === "work"),
    );
    const hint = field(
      { name: "hint", label: "Leave the right answers out of the feedback", kind: "flag" },
      options,
      changed,
    );
    const kept =
      "Your points and comments are kept in this browser. The files are not, so add them again after a reload.";
    fill(
      card,
      key,
      work,
      folded("A roster, or an earlier review", others),
      hint,
      h("small", {}, kept),
    );
  }
  showFiles();
  changed();
  fill(form, card, h("section", { "aria-label": "Results" }, live.element, table));
  return [
    h(
      "p",
      { class: "lead" },
      "Whatever needs a person is left blank for you, and is never made 0.",
    ),
    form,
  ];
}

/** @param {Row} row It may have columns of the instructor's own. */
function hasOwnWriting(row) {
  const ours = [...NOT_KEPT, "student", "item", "ref"];
  return Object.entries(row).some(([column, text]) => text && !ours.includes(column));
}

/**
 * @param {Row} row
 * @param {(row: Row) => void} onType
 */
function reviewRow(row, onType) {
  const who = [row.name || row.file, row.student && `(${row.student})`].filter(Boolean).join(" ");
  const isStray = row.item === "whose?";
  /** @type {Record<string, string | false>} */
  const labels = {
    points: !isStray && row.out_of !== "0" && `Points${row.out_of ? `, out of ${row.out_of}` : ""}`,
    belongs_to: isStray && "The student's ID or name",
    comment: "Comment",
  };
  const fields = TYPED.map((name) => {
    const label = labels[name];
    return label && field({ name, label }, row, () => onType(row));
  });
  return h(
    "li",
    { class: "card" },
    h(
      "fieldset",
      {},
      h("legend", {}, h("b", {}, who), ` · ${row.item}`),
      row.needs && h("p", { class: "needs" }, row.needs.replace(" under belongs_to", "")),
      row.written && h("blockquote", {}, row.written),
      row.expected && h("small", {}, row.item === "total" ? "" : "A model answer: ", row.expected),
      h("div", { class: "row" }, fields),
    ),
  );
}
