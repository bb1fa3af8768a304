"""NIST's Statistical Reference Datasets: every certified value, to 15 digits."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest

import exactreg

SETS = [
    *["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", "SiRstv", "AtmWtAg"],
    *(f"Wampler{i}" for i in range(1, 6)),
    *(f"SmLs0{i}" for i in range(1, 10)),
]


@pytest.mark.parametrize("name", SETS)
def test_certified_values(reference, name):
    all_sets = json.loads((reference / "nist" / "certified.json").read_text())
    assert sorted(all_sets) == sorted(SETS)
    certified = all_sets[name]
    fit = exactreg.fit(certified["formula"], reference / "nist" / f"{name}.csv")
    model, error = certified["anova"].values()
    pairs = [
        (fit.s, certified["residual_sd"]),
        (fit.r2, certified["r_squared"]),
        *zip((fit.ssr, fit.msr, fit.f), (model["ss"], model["ms"], model["F"]), strict=True),
        *zip((fit.sse, fit.mse), (error["ss"], error["ms"]), strict=True),
    ]
    if certified["kind"] == "regression":
        assert list(fit.coef) == certified["terms"]
        pairs += zip(fit.coef.values(), certified["coefficients"], strict=True)
        pairs += zip(fit.se.values(), certified["coefficient_sds"], strict=True)
    assert (fit.n, fit.df_model) == (certified["n"], int(model["df"]))
    assert fit.df_error == int(error["df"])
    fifteen = exactreg.Rounding(15).apply
    for ours, theirs in pairs:
        if theirs == "Infinity":
            assert isinstance(ours, exactreg.Undefined)
        else:
            assert fifteen(ours) == fifteen(Fraction(Decimal(theirs)))
