// Files that are opened, dropped and saved. Python reads them; here they are only bytes.

import { button, fill, h } from "exactreg/dom.js";
import { labelled } from "exactreg/fields.js";
import { bytesOf } from "exactreg/parts.js";

/**
 * @param {File} file
 * @returns {Promise<Stored>}
 */
function stored(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    // One that cannot be read, such as a folder, is passed on as empty, and is reported as that.
    reader.onloadend = () => {
      const address = String(reader.result ?? "");
      resolve({ name: file.name, base64: address.match(/;base64,(.*)/)?.[1] ?? "" });
    };
    reader.readAsDataURL(file);
  });
}

/** @param {(Stored | null | undefined)[]} files */
export function byName(...files) {
  return Object.fromEntries(files.flatMap((own) => (own ? [[own.name, own]] : [])));
}

/**
 * A button that opens files. They can also be dropped on the zone.
 * @param {string} label
 * @param {HTMLElement} zone
 * @param {(files: Stored[]) => unknown} onFiles
 */
export function opener(label, zone, onFiles, multiple = false) {
  /** @param {FileList | null | undefined} list */
  const take = async (list) => list?.length && onFiles(await Promise.all([...list].map(stored)));
  const input = h("input", { type: "file", multiple, hidden: true });
  input.onchange = async () => {
    await take(input.files);
    input.value = "";
  };
  zone.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("dropping");
  };
  zone.ondragleave = () => zone.classList.remove("dropping");
  zone.ondrop = (event) => {
    zone.classList.remove("dropping");
    take(event.dataTransfer?.files);
  };
  return h(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/**
 * A field that holds files. `held` is changed in place.
 * @param {Field} about
 * @param {Stored[]} held
 * @param {() => void} onChange
 */
export function fileField(about, held, onChange, multiple = false) {
  const list = h("ul", { class: "files" });
  const zone = h("div", { class: "drop" });
  /** @param {Stored[]} files */
  function hold(files) {
    held.splice(0, held.length, ...files);
    show();
    onChange();
  }
  function show() {
    const items = held.map((own) => {
      const remove = button("Remove", () => hold(held.filter((other) => other !== own)), "link");
      remove.ariaLabel = `Remove ${own.name}`;
      return h("li", {}, own.name, " ", remove);
    });
    fill(list, items);
  }
  /** @param {Stored[]} files A file takes the place of one with the same name. */
  const add = (files) =>
    hold(multiple ? Object.values(byName(...held, ...files)) : files.slice(0, 1));
  const open = opener(multiple ? "Choose files" : "Choose a file", zone, add, multiple);
  fill(zone, open, h("span", { class: "quiet" }, " or drop here"), list);
  show();
  return labelled(about, /** @type {HTMLElement} */ (open.firstChild), zone);
}

/** @param {Stored | {name: string, text: string}} file */
export async function save(file) {
  const content = "text" in file ? new Blob([file.text]) : await bytesOf(file.base64);
  const link = h("a", { href: URL.createObjectURL(content), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A file that is dropped beside its zone must not take the place of the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    const { dataTransfer } = /** @type {DragEvent} */ (event);
    if (dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
