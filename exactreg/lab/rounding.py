"""What it costs to report a fit to a few decimals, and how a better origin lowers the cost."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from typing import Annotated, Unpack

from exactreg import limits
from exactreg.arithmetic.deferred_vector import balls_of
from exactreg.arithmetic.numerals import to_fraction
from exactreg.arithmetic.rounding import Rounding
from exactreg.command import command
from exactreg.data.options import words_in
from exactreg.errors import InputError, counted, listing
from exactreg.formula.frame import Frame
from exactreg.lab.accuracy import as_fraction
from exactreg.lab.reported import Form, Reported
from exactreg.lab.rounding_report import DECIMALS, RoundingCost
from exactreg.models.fit import Fit, Source, uncentred_fit_of
from exactreg.models.model import Model
from exactreg.models.options import CodedOptions
from exactreg.models.points import points_frame, points_table
from exactreg.models.restate import restate
from exactreg.progress import progress
from exactreg.record import replace

ORIGINS = 10  # steps across the range of the data


@command
def rounding(
    formula: Source = None,
    data: object = None,
    *,
    round: Annotated[
        Sequence[int] | int | str | None, "decimals for every coefficient, or for each", "1,4"
    ] = None,
    center: Annotated[
        Mapping[str, object] | str | None,
        "the origin of the centred form: a value, mean, min or max (min)",
        "NAME=VALUE...",
    ] = None,
    at: object = None,
    tolerance: Annotated[
        object,
        "the error that a prediction may have (half a unit in the place after y's last)",
        "ERROR",
    ] = None,
    half_even: bool = False,
    **options: Unpack[CodedOptions],
) -> RoundingCost:
    """Show what it costs to report an equation to a few decimals.

    $ exactreg rounding hurricanes
    $ exactreg rounding hurricanes --round 1,4 --at decade=199
    $ exactreg rounding data.csv "y ~ x" --center x=100 --tolerance 0.01 --plot cost.svg

    >>> cost = rounding("hurricanes ~ decade", "hurricanes", round=1, at={"decade": 199})
    >>> miss = cost.rows[0].misses[0]
    >>> miss.predicted, miss.true
    (Fraction(-27, 10), Fraction(251, 55))
    """
    fit = uncentred_fit_of(formula, data, options)
    model = fit.model
    if not fit.rank:
        raise InputError("This model has no coefficient to round.")
    raw = Form(fit, _points(model, at), half_even)
    if not raw.rows:
        raise InputError("There is no point to predict at.")
    places, usual = _places(raw, round), _usual_places(model)
    allowed = Fraction(5, 10 ** (usual + 1))
    if tolerance is not None and (allowed := to_fraction(tolerance, "‹tolerance›")) <= 0:
        raise InputError("‹tolerance› must be above 0.")

    movable = _movable(fit)
    centres = center or dict.fromkeys(movable, "min")
    centred = replace(raw, fit=_about(fit, centres)) if centres else None
    forms = [raw, centred] if centred else [raw]
    examples = [form.reported(places or usual) for form in forms]
    if places is None and fit.rank > 1 and model.terms.intercept:
        finer = ([usual, *[usual + more] * (fit.rank - 1)] for more in (3, 1))
        examples = [*map(raw.reported, finer), *examples]
    return RoundingCost(
        raw,
        centred,
        forms[-1] if center else raw,
        places,
        tuple(examples),
        tuple(tuple(map(form.reported, DECIMALS)) for form in forms),
        allowed,
        tuple(form.fewest(allowed) for form in forms),
        _best_origin(forms, movable, allowed),
    )


def _about(fit: Fit, centres: Mapping[str, object] | str) -> Fit:
    return restate(fit, {}, centres)


def _movable(fit: Fit) -> list[str]:
    """The predictors whose origin can move without changing the model."""

    def can_move(*names: str) -> bool:
        with suppress(InputError):
            return bool(_about(fit, dict.fromkeys(names, "min")))
        return False

    names = list(fit.model.covariates)
    return names if can_move(*names) else [name for name in names if can_move(name)]


def _points(model: Model, at: object) -> Frame:
    """Those asked for, or else the two ends of the data."""
    if at is not None:
        frame = points_frame(model, points_table(model, at))
        if gaps := [name for name in model.predictors if frame.variables[name].missing]:
            raise InputError(f"A point has no value for {listing(gaps)}.")
    else:
        only_x = list(model.covariates.values()) if len(model.predictors) == 1 else []
        along = only_x[0].values if only_x else model.solution.fit.fitted
        order = list(balls_of(along, range(len(along)), 60).centres.numerators)
        ends = {order.index(min(order)), order.index(max(order))}
        frame = model.frame.select([row in ends for row in range(len(order))])
    return replace(frame, variables={name: frame.variables[name] for name in model.predictors})


def _places(form: Form, given: object) -> tuple[int, ...] | None:
    if given is None:
        return None
    words, count = ",".join(words_in(given)).replace(",", " ").split(), len(form.coefficients)
    places = [int(word) if re.fullmatch("[0-9]{1,6}", word) else -1 for word in words]
    if len(places) not in (1, count):
        names = [form.fit.coefficients[k].term for k in form.coefficients]
        raise InputError(
            f"‹round› takes one number of decimals, or one for each of "
            f"{counted(count, 'coefficient')}: {listing(names)}."
        )
    if not all(0 <= own <= limits.PRINTED_DIGITS for own in places):
        raise InputError(f"‹round› takes whole numbers from 0 to {limits.PRINTED_DIGITS}.")
    return tuple(places * (count // len(places)))


def _decimals(denominator: int, most: int) -> int:
    return next((places for places in range(most) if 10**places % denominator == 0), most)


def _usual_places(model: Model) -> int:
    """One more decimal than y was recorded to, as the rule of thumb has it."""
    y = model.solution.fit.y
    return _decimals(y.denominator, 15) + 1 if y.exact else 3


def _origins(fit: Fit, names: Sequence[str]) -> Iterator[dict[str, Fraction]]:
    """Round values across the range of the data, from the middle outward."""
    ends = {n: (x.values.smallest(), x.values.largest()) for n, x in fit.model.covariates.items()}
    for step in sorted(range(ORIGINS + 1), key=lambda step: abs(2 * step - ORIGINS)):
        origin = {}
        for name in names:
            low, high = ends[name]
            unit = Fraction(10) ** Rounding(1).apply((high - low) / ORIGINS).adjusted()
            origin[name] = round((low + (high - low) * step / ORIGINS) / unit) * unit
        yield origin


def _best_origin(forms: list[Form], names: Sequence[str], tolerance: Fraction) -> Reported | None:
    """Of the origins tried, the one that needs the fewest decimals and then errs the least."""
    raw = forms[0]
    origins = progress(_origins(raw.fit, names), "Trying origins", ORIGINS + 1) if names else []
    moved = (replace(raw, fit=_about(raw.fit, origin)) for origin in origins)
    found = (own for form in chain(forms, moved) if (own := form.fewest(tolerance)))
    return min(found, key=lambda own: (own.places, as_fraction(own.worst)), default=None)
