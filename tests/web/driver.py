"""Using the page as a person would: by labels, roles and visible words."""

from pathlib import Path
from unicodedata import normalize

NODE_MODULES = Path(__file__).parents[2] / "node_modules"


class Driver:
    def __init__(self, page, address):
        self.page, self.address, self.faults = page, address, []
        page.set_default_timeout(40_000)
        page.on("pageerror", self.faults.append)
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.context.route(lambda url: not url.startswith(address.rpartition("/")[0]), self._refuse)
        self.place = page

    def _refuse(self, route):
        self.faults.append(route.request.url)
        route.abort()

    def go(self, view=""):
        self.page.goto(f"{self.address}#{view}")
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.settled()

    def settled(self):
        self.place.wait_for_selector("html[data-ready]", state="attached")
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        self.place.wait_for_selector("[aria-busy=true]", state="detached")
        return self

    def field(self, label):
        return self.place.get_by_label(label, exact=True).filter(visible=True)

    def fill(self, label, text):
        self.field(label).fill(str(text))
        return self.settled()

    def choose(self, label, value):
        self.field(label).select_option(value)
        return self.settled()

    def tick(self, label):
        self.field(label).check()
        return self.settled()

    def button(self, name):
        return self.place.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        return self.settled()

    def unfold(self, summary):
        self.place.locator("summary", has_text=summary).first.click()

    def give(self, button, *paths):
        with self.page.expect_file_chooser() as chooser:
            button.click()
        chooser.value.set_files(paths)
        self.page.wait_for_timeout(150)  # while the browser reads them
        return self.settled()

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name).click()
        return Path(started.value.path()).read_bytes()

    def text(self, selector="main"):
        """What can be seen, on one line. Letters in mathematics are made plain."""
        seen = " ".join(self.place.locator(selector).all_inner_texts())
        return " ".join(normalize("NFKC", seen).replace("−", "-").split())

    def error_at(self, name):
        return self.text(f"[data-field={name}] > .error")
