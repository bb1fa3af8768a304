"""The working from some values that an analysis already has, to those that it reports."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from exactreg.arithmetic.real import Value
from exactreg.arithmetic.undefined import Undefined
from exactreg.document.blocks import Block
from exactreg.document.display import Display
from exactreg.quantities.graph import graph_of, with_room_for
from exactreg.quantities.quantity import ModelShape
from exactreg.steps.items import Step
from exactreg.steps.worker import Worker
from exactreg.steps.writer import Writer


class FurtherWorking:
    def __init__(self, shape: ModelShape, wanted: Sequence[str], show: Display) -> None:
        self.graph, self.wanted = graph_of(with_room_for(shape, wanted)), wanted
        self._writer = Writer(self.graph, show)
        self._steps: list[Step] = []

    def blocks(self, known: Mapping[str, Value | int]) -> Iterator[Block]:
        """Each step that leads from these to what is wanted. It may be asked for several times."""
        values = {n: Fraction(own) if isinstance(own, int) else own for n, own in known.items()}
        worker, plan = Worker(self.graph, values), self.graph.plan(frozenset(known))

        def to(name: str) -> Iterator[Step]:
            if name in plan and name not in values:
                for own in plan[name].inputs:
                    yield from to(own)
                yield worker.take(plan[name])

        every = (step for name in self.wanted for step in to(name))
        steps = [
            own for own in every if not any(isinstance(v, Undefined) for v in own.inputs.values())
        ]
        self._steps += steps
        yield from self._writer.items(steps)
        yield self._writer.data(self._steps)
