"""Box and Cox's power λ: the one for which (y^λ − 1)/λ is most like a linear model with normal
errors.

With y in units of its geometric mean, the log likelihood is −(n/2)·log SSE, and a constant.
"""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from itertools import count

from exactreg.arithmetic.bounds import Bounds
from exactreg.arithmetic.real import Approx, Value
from exactreg.arithmetic.searches import zero_of
from exactreg.arithmetic.undefined import Undefined
from exactreg.arithmetic.vector import Precision, Vector
from exactreg.distributions import z_critical
from exactreg.document.plots import RED, Axis, Curve, Panel, Picture, Rule
from exactreg.errors import InputError
from exactreg.formula import elementwise
from exactreg.models.convergence import working_digits
from exactreg.models.iteration import decimal_of, decimals_of, vector_of, working
from exactreg.models.model import Model

FARTHEST = 16  # that λ is followed from 0
ROUGH = 14  # digits
_NO_PEAK = Undefined(
    f"the likelihood of Box and Cox's λ does not fall off between -{FARTHEST} and {FARTHEST}"
)


class BoxCox:
    def __init__(self, model: Model) -> None:
        self.model, fit = model, model.solution.fit
        self.at, self._logs = cache(self._at), cache(self._centred_logs)
        self.problem = None
        if fit.y.smallest() <= 0 or not model.terms.intercept or model.terms.offsets:
            self.problem = Undefined("Box-Cox needs a response above 0, an intercept and no offset")
        elif not fit.sse or len(set(fit.y.numerators)) < 3:
            self.problem = Undefined(
                "Box-Cox needs three different values, and a fit that is not perfect"
            )

    def _run(self, digits: int) -> int:
        return next(run for run in count(self.model.first_run) if working_digits(run) >= 2 * digits)

    def _centred_logs(self, digits: int) -> list[Decimal]:
        logs = elementwise.log(self.model.solve(self._run(digits)).fit.y, Precision(2 * digits))
        return decimals_of(logs - logs.mean())

    def _at(self, power: Decimal, digits: int) -> tuple[Decimal, Decimal]:
        """The log likelihood and its slope. Near λ = 0 and near a perfect fit, digits cancel."""
        fit, spare = (
            self.model.solve(self._run(digits)).fit,
            digits + 8 + 2 * max(-power.adjusted(), 0) * bool(power),
        )
        with working(digits + 8):
            logs = self._logs(digits)
        with working(spare):
            grown = {own: (power * own).exp() for own in set(logs)}
            z = [(grown[own] - 1) / power for own in logs] if power else logs
            slopes = [
                (own * grown[own] - at) / power if power else own * own / 2
                for own, at in zip(logs, z, strict=True)
            ]
            a, b = (
                vector_of(own, digits + 14 - max(map(abs, own)).adjusted()) for own in (z, slopes)
            )

            def left(own: Vector) -> Fraction:
                weighted = fit.weighted(own)
                return own.dot(weighted) - fit.inverse.of(
                    [weighted.dot(fit.columns[k]) for k in fit.kept]
                )

            sse = max(decimal_of(left(a)), Decimal(1).scaleb(-3 * digits))
            crossed = decimal_of((left(a + b) - left(a) - left(b)) / 2)
            return -len(logs) * sse.ln() / 2, -len(logs) * crossed / sse

    def _zero(self, f: Callable[[Decimal, int], Decimal], start: Decimal, step: Decimal) -> Value:
        """The first zero of f from a start. A zero at a whole power is found as one."""
        with working(ROUGH):
            while (f(start + step, ROUGH) > 0) == (f(start, ROUGH) > 0):
                start, step = start + step, 2 * step
                if abs(start) >= FARTHEST:
                    return _NO_PEAK

        def bounds(digits: int) -> Bounds:
            right = digits // 2 + 2
            with working(right + 4):
                found = zero_of(
                    lambda own: f(round(own, right + 4), right), start, start + step, right
                )
                return Bounds(found, found).widened(Decimal(3).scaleb(-right), digits)

        return Approx(bounds)

    @cached_property
    def power(self) -> Value:
        if self.problem:
            return self.problem
        way = 1 if self.at(Decimal("0.3"), ROUGH)[1] > 0 else -1
        return self._zero(
            lambda own, digits: self.at(own, digits)[1], Decimal("0.3"), Decimal(way) / 2
        )

    def _best(self, digits: int) -> Decimal:
        assert isinstance(self.power, Approx)
        with working(digits):
            return round(self.power.bounds(max(2 * digits - 4, 25)).low, digits)

    def _cut(self, digits: int) -> Decimal:
        """The interval has the powers whose log likelihood is within χ²/2 of the best."""
        z = z_critical(self.model.inference.level)
        return self.at(self._best(digits), digits)[0] - decimal_of(z * z / 2)  # type: ignore[arg-type]

    @cached_property
    def limits(self) -> tuple[Value, ...]:
        if isinstance(self.power, Undefined):
            return self.power, self.power
        start, cut = self._best(ROUGH), cache(self._cut)
        step = round(4 / Decimal(len(self.model.frame)).sqrt(), 3)
        return tuple(
            self._zero(lambda own, d: self.at(own, d)[0] - cut(d), start, way * step)
            for way in (-1, 1)
        )

    def profile(self, steps: int) -> list[tuple[Fraction, float]]:
        """From −2 to 2, or wider if the interval is. The heights are for drawing."""
        ends = [float(own) for own in self.limits if not isinstance(own, Undefined)]
        low, high = int(min(-1, *ends, 0)) - 1, int(max(1, *ends, 0)) + 1
        grid = [low + Fraction(k * (high - low), steps) for k in range(steps + 1)]
        return [(own, float(self.at(Decimal(str(round(float(own), 6))), ROUGH)[0])) for own in grid]

    def picture(self) -> Picture:
        if isinstance(self.power, Undefined):
            raise InputError(f"There is no profile to draw: {self.power.reason}.")
        top = float(self.at(self._best(ROUGH), ROUGH)[0])
        x, y = zip(*((float(at), own - top) for at, own in self.profile(60)), strict=True)
        rules = [
            Rule((float(own), 0), None, RED)
            for own in self.limits
            if not isinstance(own, Undefined)
        ]
        panel = Panel(
            "The Box-Cox profile, with the interval for λ",
            Axis("λ"),
            Axis("log likelihood, less its greatest"),
            [Curve(x, y), *rules],
        )
        return Picture("the Box-Cox profile", [panel])
