"""Times the page in Chromium, as a single file and from the server.

It needs the dev extra, Chromium, and Pyodide as the manual's page on the browser says.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

EXACTREG = [sys.executable, "-m", "exactreg", "app"]
WATCH = """new MutationObserver(() => {
  if (document.querySelector(".badge")) window.shown ??= performance.now();
  if ("ready" in document.documentElement.dataset) window.ready ??= performance.now();
}).observe(document, { childList: true, subtree: true, attributes: true });"""
# From a change in a field until the result is on the page. The pause for typing is included.
CHANGE = """async (field, text) => {
  const began = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input"));
  while (document.querySelector("[aria-busy=true]")) await new Promise((go) => setTimeout(go, 2));
  if (document.querySelector(".stale")) throw new Error(document.body.innerText);
  return (performance.now() - began) / 1000;
}"""
# A control is moved at every frame for two seconds, and the plots that are drawn are counted.
DRAG = """async (control) => {
  let plots = 0;
  const watcher = new MutationObserver(() => { plots += 1; });
  watcher.observe(document.querySelector(".stage > div"), { childList: true });
  for (let i = 0, end = performance.now() + 2000; performance.now() < end; i += 1) {
    const key = i % 40 < 20 ? "ArrowUp" : "ArrowDown";
    control.value = Number(control.max) - (i % 12);
    control.dispatchEvent(control.max ? new Event("input") : new KeyboardEvent("keydown", { key }));
    await new Promise(requestAnimationFrame);
  }
  return plots / 2;
}"""
CONTROLS = {
    "rounding": ".slider:has-text('Measure') input",
    "line": ".handle",
    "leverage": ".handle",
    "precision": ".slider input",
}


def table(rows, seed):
    dice = Random(seed)
    xs = [dice.randint(10, 999) / 10 for _ in range(rows)]
    return "x,y\n" + "\n".join(f"{x},{2 * x + dice.gauss(0, 9):.2f}" for x in xs)


def times(browser, address):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.add_init_script(WATCH)

    def go(view):
        page.goto(f"{address}#{view}")
        page.wait_for_selector("html[data-ready]", state="attached")
        page.wait_for_timeout(1000)
        page.wait_for_selector("[aria-busy=true]", state="detached")

    def changes(label, texts):
        field = page.get_by_label(label, exact=True)
        return f"{max(field.evaluate(CHANGE, text) for text in texts):.2f} s"

    go("check")
    found = {own: f"{page.evaluate(own) / 1000:.2f} s" for own in ("shown", "ready")}
    work = page.get_by_label("Your working").input_value()
    found["a check"] = changes("Your working", (f"{work}\nt = -1.{i}9" for i in range(5)))
    go("fit")
    found["a fit of 30 rows"] = changes("The table", (table(30, i) for i in range(5)))
    found["a fit of 10,000 rows"] = changes("The table", [table(10_000, 1)])
    for lab, control in CONTROLS.items():
        go(lab)
        rate = median(page.locator(control).last.evaluate(DRAG) for _ in range(3))
        found[f"dragging in {lab}"] = f"{rate:.0f} a second"
    page.close()
    return found


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as tools:
        subprocess.run([*EXACTREG, "-o", path := Path(folder, "page.html")], check=True)
        browser = tools.chromium.launch(executable_path=shutil.which("chromium"))
        alone = times(browser, path.as_uri())
        words = [*EXACTREG, "--no-browser", "--port", "0"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
            try:
                served = times(browser, server.stdout.readline().split()[-1])
            finally:
                server.terminate()
    print("| | single file | served |\n| --- | --- | --- |")
    for name in alone:
        print(f"| {name} | {alone[name]} | {served[name]} |")


if __name__ == "__main__":
    main()
