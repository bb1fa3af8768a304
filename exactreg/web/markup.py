"""Documents, plots and files as the page takes them. All of a user's text is escaped here."""

from base64 import b64encode
from collections.abc import Iterable

from exactreg.document.blocks import Block, Figure, Heading, Printed
from exactreg.document.display import Display
from exactreg.document.layout import printed
from exactreg.document.plots import Picture
from exactreg.render import svg
from exactreg.render.html import block_html, inline_html

PHONE = 340  # pixels of room for a plot


def html_of(blocks: Iterable[Block], show: Display | None = None) -> str:
    return "\n".join(map(_block, printed(blocks, show or Display())))


def _block(block: Printed) -> str:
    """The page has the first two levels of heading. It shows the plot that suits its width."""
    match block:
        case Heading(text):
            return f"<h3>{inline_html(text)}</h3>"
        case Figure():
            return (
                f'<div class="plot wide">{block.drawn(svg.render)}</div>'
                f'<div class="plot narrow">{block.drawn(_for_a_phone)}</div>'
            )
    return block_html(block)


def _for_a_phone(picture: Picture) -> str:
    return svg.render(picture, PHONE)


def download(name: str, content: bytes | str) -> dict[str, str]:
    stored = content.encode(errors="replace") if isinstance(content, str) else content
    return {"name": name, "base64": b64encode(stored).decode()}
