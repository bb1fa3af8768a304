// What is around every view: the heading, the choice of light or dark, and the foot of the page.

import { button, folded, h } from "exactreg/dom.js";
import { statusBar } from "exactreg/engine.js";
import { field } from "exactreg/fields.js";
import { settings } from "exactreg/parts.js";
import { keep, recall, storeWarning } from "exactreg/store.js";

/**
 * Puts the frame on the page, and gives the place for the view.
 * @param {Child} navigation
 * @param {string} whereKept
 * @param {(() => void) | null} clear Forgets all that is kept.
 */
export function frame(navigation, whereKept, clear) {
  const main = h("main", { tabindex: -1 });
  const look = recall("look", { theme: "" });
  const showTheme = () => document.documentElement.setAttribute("data-theme", look.theme);
  showTheme();
  /** @type {[string, string][]} */
  const choices = [
    ["", "as this device"],
    ["light", "light"],
    ["dark", "dark"],
  ];
  const about = { name: "theme", label: "Colours", choices, isRequired: true };
  const theme = field({ ...about, kind: "choice" }, look, () => {
    keep("look", look);
    showTheme();
  });
  function clearAll() {
    if (!confirm("Clear all the work that this page has kept?")) return;
    clear?.();
    location.reload();
  }
  const name = h("span", { class: "name" }, h("b", {}, "exact"), "reg");
  const footer = h(
    "footer",
    {},
    h("p", {}, whereKept, " ", clear && button("Clear my work", clearAll, "link")),
    theme,
    settings.notices && folded("Licences", h("pre", {}, settings.notices)),
  );
  document.body.prepend(
    h("header", {}, h("div", {}, name, navigation), storeWarning),
    main,
    footer,
    statusBar,
  );
  return main;
}
