"""Run a simulation."""

from typing import Any

from exactreg.document.display import Display
from exactreg.lab.simulations.simulation import simulate
from exactreg.render import svg
from exactreg.web.markup import html_of


def simulation(name: str, settings: dict[str, Any], room: int) -> dict[str, Any]:
    show = Display()
    document = simulate(name, **settings).describe(show)
    plot = svg.render(document.picture(), room)
    return {"plot": plot, "figures": [], "html": html_of(document.blocks, show)}
