// Fit: data and a model on one side, and whatever is asked about them on the other.

import { dataFrom, dataInput, linkedSet, requestFor } from "exactreg/data_input.js";
import { fill, h } from "exactreg/dom.js";
import { field, labelled, moreFields, segmented } from "exactreg/fields.js";
import { settings } from "exactreg/parts.js";
import { report } from "exactreg/report.js";
import { keep, recall } from "exactreg/store.js";

const FORMULA = {
  name: "formula",
  label: "Formula",
  example: "y ~ x",
  help: "Or type one as in R, such as log(y) ~ x * group.",
};

/** All that belongs to one table of data. */
function blankModel() {
  /** @type {Values} */
  const values = {};
  return {
    formula: "",
    isTyped: false,
    headings: "",
    options: values,
    fields: { ...values },
    at: { ...values },
  };
}

/** @param {URLSearchParams} link */
export function fit(link) {
  const state = recall("fit", { data: dataFrom("hurricanes"), tool: "report", ...blankModel() });
  const linked = linkedSet(link);
  if (linked) {
    Object.assign(state, blankModel(), { tool: "report" });
    Object.assign(state.data, { source: linked, options: {} });
  }
  const form = h("div", { class: "columns reversed" });
  const [variables, formula, options, tools, fields] = [1, 2, 3, 4, 5].map(() => h("div"));
  /** @type {Values} What Python said of the table and of the model, and what it was asked. */
  const known = { table: null, model: null, tableAsked: "", modelAsked: "" };
  let version = 0; // of the data

  const { live, numbers } = report(form, async (ask) => {
    const { typed, files } = requestFor(state.data);
    const asked = version;
    if (known.tableAsked !== asked) {
      takeTable(await ask("columns", { typed }, files));
      known.tableAsked = asked;
    }
    const model = { ...typed, ...state.options, formula: state.formula };
    const withFamily = { ...model, family: toolValues().family ?? "" };
    if (known.modelAsked !== JSON.stringify([asked, withFamily])) {
      takeModel(await ask("variables", { typed: withFamily }, files));
      known.modelAsked = JSON.stringify([asked, withFamily]);
    }
    const at = settings.tools[state.tool].hasPoint ? { at: state.at } : {};
    return { tool: state.tool, typed: { ...model, ...toolValues(), ...at }, files };
  });

  function changed() {
    keep("fit", state);
    live.soon();
  }

  /** @param {Values} table */
  function takeTable(table) {
    known.table = table;
    data.showRead(/** @type {any} */ (table));
    const headings = JSON.stringify(table.names);
    if (headings !== state.headings && !state.isTyped) {
      state.formula = table.formula;
      showFormula();
    }
    state.headings = headings;
    keep("fit", state);
    showVariables();
  }

  /** @param {Values} model */
  function takeModel(model) {
    const isAlike = JSON.stringify(model) === JSON.stringify(known.model);
    known.model = model;
    if (isAlike) return;
    const inputs = Object.entries(model.inputs);
    state.at = Object.fromEntries(inputs.map(([name, value]) => [name, state.at[name] ?? value]));
    if (!variables.contains(document.activeElement)) showVariables();
    if (settings.tools[state.tool].hasPoint || state.tool === "test") showFields();
  }

  function showFormula() {
    const typed = () => {
      state.isTyped = true;
      changed();
    };
    fill(formula, field(FORMULA, state, typed));
  }

  function showVariables() {
    fill(
      variables,
      chooser(known.table, known.model, (written) => {
        Object.assign(state, { formula: written, isTyped: false });
        showFormula();
        changed();
      }),
    );
  }

  function toolValues() {
    state.fields[state.tool] ??= { ...settings.tools[state.tool].usual };
    return state.fields[state.tool];
  }

  function showFields() {
    const own = settings.tools[state.tool];
    const every = own.fields.map((about) => ({ ...about, isRequired: about.name in own.usual }));
    const names = known.model?.coefficients ?? [];
    if (state.tool === "test") {
      if (names.length) toolValues().hypotheses ??= `${names.at(-1)} = 0`;
      const help = `One to a line. The coefficients are ${names.join(", ")}.`;
      every.unshift({
        name: "hypotheses",
        label: "Hypotheses",
        kind: "lines",
        help,
        isRequired: false,
      });
    }
    const shown =
      state.tool === "report"
        ? moreFields("Units, centres and more", every, toolValues(), changed)
        : h(
            "div",
            { class: "fields" },
            own.hasPoint && point(state.at, changed),
            every.map((about) => field(about, toolValues(), changed)),
          );
    fill(fields, shown);
  }

  /** @param {string} tab */
  function showTools(tab) {
    const choices = Object.entries(settings.tools).filter(([, own]) => own.tab === tab);
    if (settings.tools[state.tool]?.tab !== tab) state.tool = choices[0][0];
    /** @type {[string, string][]} */
    const titles = choices.map(([name, own]) => [name, own.title]);
    const another = () => {
      showFields();
      changed();
    };
    const about = { name: "tool", label: "Which", choices: titles, isRequired: true };
    fill(tools, choices.length > 1 && field({ ...about, kind: "choice" }, state, another));
    showFields();
  }

  function showModel() {
    showFormula();
    fill(options, moreFields("Model options", settings.fitting, state.options, changed));
    showTools(settings.tools[state.tool]?.tab || "Report");
  }

  const data = dataInput(state.data, (isAnother) => {
    version += 1;
    if (isAnother) {
      Object.assign(state, blankModel());
      known.model = null;
      showModel();
    }
    changed();
  });
  showModel();
  const tabs = [...new Set(Object.values(settings.tools).flatMap((own) => own.tab || []))];
  const chosen = settings.tools[state.tool].tab;
  const show = segmented(
    "Show",
    tabs.map((tab) => [tab, tab]),
    chosen,
    (tab) => {
      showTools(tab);
      changed();
    },
    "tabs",
  );
  return fill(
    form,
    h(
      "section",
      { class: "card", "aria-label": "Data and model" },
      data.element,
      variables,
      formula,
      options,
    ),
    h("section", { "aria-label": "Results" }, show, tools, fields, numbers, live.element),
  );
}

/**
 * A response and some predictors, which write a formula.
 * @param {Values} table
 * @param {Values | null} model
 * @param {(formula: string) => void} onChange
 */
function chooser(table, model, onChange) {
  /** @type {{names: string[], terms: string[]}} */
  const { names, terms } = /** @type {any} */ (table);
  const options = names.map((name, i) => h("option", { value: terms[i] }, name));
  const response = h("select", { oninput: write }, options);
  if (model && !terms.includes(model.response)) response.append(h("option", {}, model.response));
  response.value = model?.response ?? "";
  const boxes = names.map((name, i) => {
    const checked = Object.hasOwn(model?.inputs ?? {}, name);
    return h("input", { type: "checkbox", value: terms[i], checked, oninput: write });
  });
  function hideResponse() {
    for (const box of boxes) {
      box.disabled = box.value === response.value;
      box.checked &&= !box.disabled;
    }
  }
  function write() {
    if (!response.value) response.selectedIndex = 0;
    hideResponse();
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    onChange(`${response.value} ~ ${chosen.join(" + ") || 1}`);
  }
  hideResponse();
  const labels = boxes.map((box, i) => h("label", {}, box, names[i]));
  return [
    labelled({ name: "response", label: "Response" }, response),
    h("fieldset", { class: "ticks" }, h("legend", {}, "Predictors"), labels),
  ];
}

/**
 * @param {Values} at
 * @param {() => void} onChange
 */
function point(at, onChange) {
  const help = "One value, or several with commas between.";
  const fields = Object.keys(at).map((name) => field({ name, label: name, help }, at, onChange));
  // An error about the point as a whole is shown at its first field.
  for (const own of fields) own.dataset.field = own === fields[0] ? "at" : "";
  return fields;
}
