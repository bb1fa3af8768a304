// The fields of a form. Each keeps its value in an object, and has a place for its error.

import { button, fill, folded, h, newId } from "exactreg/dom.js";

export const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * A label, a control and any help.
 * @param {Field} about
 * @param {HTMLElement} control
 * @param {Child} [shown] If the control is inside something larger.
 */
export function labelled({ name, label, help, kind }, control, shown = control) {
  control.id = newId();
  control.setAttribute("aria-describedby", `${control.id}-help ${control.id}-error`);
  const title = h("label", { for: control.id }, label);
  return h(
    "div",
    { class: `field ${kind ?? ""}`, "data-field": name },
    kind === "flag" ? [shown, title] : [title, shown],
    h("div", { class: "error", id: `${control.id}-error`, "aria-live": "polite" }),
    h("small", { id: `${control.id}-help` }, help),
  );
}

/**
 * @param {Field} about
 * @param {Values} values
 * @param {() => void} onChange
 */
export function field(about, values, onChange) {
  const control = controlFor(about);
  const property = about.kind === "flag" ? "checked" : "value";
  if (values[about.name] !== undefined) Object.assign(control, { [property]: values[about.name] });
  control.addEventListener("input", () => {
    values[about.name] = /** @type {Values} */ (control)[property];
    onChange();
  });
  return labelled(about, control);
}

/** @param {Field} about */
function controlFor({ kind, choices = [], example, isRequired }) {
  if (kind === "flag") return h("input", { type: "checkbox" });
  if (kind === "lines") return h("textarea", { rows: 3, placeholder: example, ...AS_TYPED });
  if (kind !== "choice") return h("input", { type: "text", placeholder: example, ...AS_TYPED });
  const options = choices.map((own) => {
    const [value, label] = typeof own === "string" ? [own, own] : own;
    return h("option", { value }, label);
  });
  return h("select", {}, !isRequired && h("option", { value: "" }, "as usual"), options);
}

/**
 * Fields that few people need. They are open if any is filled in.
 * @param {string} summary
 * @param {Field[]} fields
 * @param {Values} values
 * @param {() => void} onChange
 */
export function moreFields(summary, fields, values, onChange) {
  const every = fields.map((own) => field(own, values, onChange));
  const details = folded(summary, h("div", { class: "fields" }, every));
  details.open = fields.some((own) => values[own.name]);
  return details;
}

/**
 * One choice among a few, all in sight.
 * @param {string} legend
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function segmented(legend, choices, chosen, onChange, classes = "") {
  const name = newId();
  const labels = choices.map(([value, label]) => {
    const onchange = () => onChange(value);
    const radio = h("input", { type: "radio", name, checked: value === chosen, onchange });
    return h("label", {}, radio, h("span", {}, label));
  });
  return h(
    "fieldset",
    { class: `segmented ${classes}` },
    h("legend", {}, legend),
    h("div", {}, labels),
  );
}

/**
 * @param {string} label
 * @param {{min: number, max: number, value: number, step?: number}} range
 * @param {(value: number) => void} onChange
 */
export function slider(label, range, onChange) {
  const { value, ...ends } = range;
  const input = h("input", { type: "range", id: newId(), ...ends });
  input.value = String(value);
  const shown = h("span", { "aria-hidden": "true" }, input.value);
  input.oninput = () => {
    fill(shown, input.value);
    onChange(input.valueAsNumber);
  };
  return h("div", { class: "slider" }, h("label", { for: input.id }, label), shown, input);
}

/**
 * @param {Element} form
 * @param {string} name
 */
function fieldCalled(form, name) {
  const place = [...form.querySelectorAll("[data-field]")].find(
    (own) => own.getAttribute("data-field") === name,
  );
  /** @type {HTMLInputElement | null | undefined} */
  const control = place?.querySelector("[aria-describedby]");
  return place && control && { place, control };
}

/**
 * If the form has the error's field, this gives its label and a way to go there.
 * @param {Element} form
 * @param {{message: string, field: string, offers: Offer[]}} error
 */
export function showError(form, { message, field: name, offers }) {
  const found = fieldCalled(form, name);
  const slot = found?.place.querySelector(":scope > .error");
  if (!found || !slot) return null;
  /** @param {Offer} offer */
  function take(offer) {
    const control = fieldCalled(form, offer.name)?.control;
    if (!control) return;
    control.value = offer.value;
    control.dispatchEvent(new Event("input"));
  }
  const [sentence, ...marked] = message.split("\n"); // a formula may follow, with a ^ under it
  const usable = offers.filter((own) => fieldCalled(form, own.name));
  fill(
    slot,
    h("p", {}, sentence),
    marked.length > 0 && h("pre", {}, marked.join("\n")),
    usable.map((own) => button(own.label, () => take(own))),
  );
  found.control.ariaInvalid = "true";
  found.place.closest("details")?.setAttribute("open", "");
  const label = found.place.querySelector("label")?.textContent ?? "";
  return { label, visit: () => found.control.focus() };
}

/** @param {Element} form */
export function clearErrors(form) {
  for (const slot of form.querySelectorAll(".error")) fill(slot);
  for (const control of form.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
}
