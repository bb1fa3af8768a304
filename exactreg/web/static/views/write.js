// For instructors: a spec beside its preview, and the whole set as a zip.

import { button, fill, folded, h, typeset } from "exactreg/dom.js";
import { Editor } from "exactreg/editor.js";
import { Refusal } from "exactreg/engine.js";
import { field, segmented } from "exactreg/fields.js";
import { byName, fileField, opener, save } from "exactreg/files.js";
import { Live } from "exactreg/live.js";
import { bytesOf, settings } from "exactreg/parts.js";
import { keep, recall } from "exactreg/store.js";
import { badge } from "exactreg/verdicts.js";

const LOST = "?";
const FORMATS = {
  html: "Web pages to fill in",
  pdf: "PDF",
  markdown: "Markdown",
  latex: "LaTeX",
  moodle: "Moodle quiz",
  canvas: "Canvas quiz",
  practice: "Practice page",
  scorm: "SCORM package",
};
/** @type {Record<string, Stored[]>} These name students, so they last only while the page is open. */
const held = { roster: [], key: [] };

export function write() {
  /** @type {{text: string, seed: string, start: string, names: Values, data: Stored[], formats: Values, variant: string, side: string}} */
  const state = recall("write", {
    text: "",
    seed: "",
    start: "",
    names: {},
    data: [],
    formats: { html: true },
    variant: "1",
    side: "sheet",
  });
  const form = h("div", { class: "columns even" });
  const page = h("div");
  /** @type {Values} */
  let preview = {};
  /** @type {{kind: string | null} | null} */
  let wanted = state.seed ? null : { kind: null };

  // After a reload such a file is still listed, so that no set is made without it by mistake.
  for (const [name, file] of Object.entries(state.names)) {
    if (file && !held[name].length) held[name].push({ name: file, base64: LOST });
  }

  function request() {
    for (const [name, [file]] of Object.entries(held)) {
      const message = `${file?.name} was not kept. Add it again, or remove it.`;
      if (file?.base64 === LOST) throw new Refusal({ message, field: name });
    }
    const earlier = held.key.length ? { "key.json": held.key[0] } : {};
    const files = { ...byName(...state.data, ...held.roster), ...earlier, "the spec": state.text };
    return { args: { seed: state.seed, roster: held.roster[0]?.name ?? null }, files };
  }

  const live = new Live(
    form,
    async (ask) => {
      if (wanted) {
        const { text, seed } = await ask("new_spec", wanted);
        wanted = null;
        Object.assign(state, { seed, start: text });
        setText(text);
      }
      const { args, files } = request();
      const variant = Math.max(Number.parseInt(state.variant, 10) || 1, 1);
      try {
        preview = await ask("preview", { ...args, variant }, /** @type {Files} */ (files));
        editor.remarkOn("", []);
      } catch (error) {
        const line = Number(/** @type {Error} */ (error).message.match(/\bline (\d+)/)?.[1]);
        editor.remarkOn(files["the spec"], line ? [[line, badge("wrong")]] : []);
        throw error;
      }
      showPreview();
    },
    true,
  );

  const maker = new Live(form, async (ask) => {
    const { args, files } = request();
    const formats = Object.keys(FORMATS).filter(
      (name) => state.formats[name] && !settings.lacks[name],
    );
    const { file, notes, seed_line, next_seed } = await ask(
      "whole_set",
      { ...args, formats },
      /** @type {Files} */ (files),
    );
    state.seed = next_seed;
    setText(seed_line + state.text);
    await save(file);
    const said = [`Saved as ${file.name}. Hand out only the folder called students.`, ...notes];
    fill(
      maker.result,
      said.map((own) => h("p", { role: "status" }, own)),
    );
  });

  function showPreview() {
    if (!preview.title) return;
    fill(
      page,
      h("h2", {}, preview.title),
      h("small", {}, preview.about),
      typeset("div", preview[state.side]),
    );
  }
  const remember = () => keep("write", state);
  function changed() {
    state.names = { roster: held.roster[0]?.name, key: held.key[0]?.name };
    remember();
    fill(maker.result);
    live.soon();
  }
  /** @param {string} text */
  function setText(text) {
    editor.text = state.text = text;
    remember();
  }
  const mayReplace = () => state.text === state.start || confirm("Replace the spec that is here?");

  const editor = new Editor(
    { name: "spec", label: "The spec" },
    state.text,
    (text) => {
      state.text = text;
      changed();
    },
    "spec",
  );
  const open = opener("Open a spec", editor.element, async ([file]) => {
    if (!mayReplace()) return;
    setText((await (await bytesOf(file.base64)).text()).replaceAll("\r\n", "\n"));
    changed();
  });
  const start = { kind: "" };
  /** @type {[string, string][]} */
  const starts = [["", "the usual example"], ...Object.entries(settings.kinds)];
  const startFrom = h(
    "div",
    { class: "row" },
    field(
      { name: "kind", label: "Start from", kind: "choice", choices: starts, isRequired: true },
      start,
      () => {},
    ),
    button("Start again", () => {
      if (!mayReplace()) return;
      wanted = { kind: start.kind || null };
      changed();
    }),
  );

  const files = folded(
    "Your data, your roster and an earlier key",
    fileField(
      {
        name: "data",
        label: "Data files",
        help: 'Those that the spec names, as in data = "heights.csv".',
      },
      state.data,
      changed,
      true,
    ),
    fileField(
      {
        name: "roster",
        label: "Roster",
        help: "It gives each student a named sheet. It is not kept after a reload.",
      },
      held.roster,
      changed,
    ),
    fileField(
      {
        name: "key",
        label: "The set's earlier key.json",
        help: "When the class changes, this keeps everyone's variant.",
      },
      held.key,
      changed,
    ),
  );
  const formats = Object.entries(FORMATS).map(([name, label]) => {
    const lack = settings.lacks[name];
    const own = field(
      { name, label, kind: "flag", help: lack },
      lack ? {} : state.formats,
      remember,
    );
    own.querySelector("input")?.toggleAttribute("disabled", Boolean(lack));
    return own;
  });
  const download = h(
    "section",
    { class: "card", "aria-label": "Download" },
    files,
    h("fieldset", {}, h("legend", {}, "Formats"), h("div", { class: "fields" }, formats)),
    button("Download the set", maker.now, "primary"),
    maker.element,
  );
  const sides = segmented(
    "Preview",
    [
      ["sheet", "Sheet"],
      ["key", "Key"],
    ],
    state.side,
    (side) => {
      state.side = side;
      remember();
      showPreview();
    },
  );
  const variant = field({ name: "variant", label: "Variant" }, state, changed);
  const saveSpec = button("Save the spec", () => save({ name: "spec.toml", text: state.text }));
  fill(live.result, page);
  live.now();
  fill(
    form,
    h(
      "section",
      { "aria-label": "Spec" },
      h("div", { class: "row" }, open, saveSpec),
      editor.element,
      startFrom,
      download,
    ),
    h(
      "section",
      { class: "card preview", "aria-label": "Preview", tabindex: 0 },
      h("div", { class: "row numbers" }, sides, variant),
      live.element,
    ),
  );
  const lead =
    "Write the words and name the answers. Every variant gets its own numbers and its own worked key.";
  return [h("p", { class: "lead" }, lead), form];
}
