"""Figures for choosing a model. Programs differ in the constants that they add to AIC and BIC."""

from collections.abc import Iterator

from exactreg.quantities.quantity import ModelShape, Quantity, Slip

_P = "(n - df_error)"
_IN_FULL, _IN_SHORT = "n * (log_2pi(SSE / n) + 1)", "n * log(SSE / n)"
_OTHERS = (
    ("step", _IN_SHORT, "R's step() and Kutner's textbook have"),
    ("statsmodels", _IN_FULL, "statsmodels has"),
)


def declare(shape: ModelShape) -> Iterator[Quantity]:
    yield Quantity(
        "Cp",
        "Cp",
        "Mallows's Cp of the reduced model",
        ["SSE_reduced / MSE - n + 2 * (n - df_reduced)"],
        slips=[
            Slip(
                "wrong-df",
                "SSE_reduced / MSE - n + 2 * (n - df_reduced - 1)",
                "does not count the intercept",
            )
        ],
        spellings="Mallows Cp, Mallows",
    )
    if shape.weighted:
        return
    yield Quantity(
        "logLik",
        "log L",
        "the greatest log likelihood",
        [f"-({_IN_FULL}) / 2"],
        [f"{_P} - AIC_statsmodels / 2"],
        yardstick=10,
        spellings="log likelihood",
    )
    for name, price in (("AIC", "2"), ("BIC", "log(n)")):
        yield Quantity(
            name,
            name,
            f"{name}, as R's {name}() has it",
            [f"{_IN_FULL} + {price} * (n - df_error + 1)"],
            [f"{name}_step + n * (log_2pi(1) + 1) + {price}", f"{name}_statsmodels + {price}"],
            [
                Slip(
                    "other-convention",
                    f"{name}_{source}",
                    f"is {name} as {whose} it, not as R's {name}() has",
                )
                for source, _, whose in _OTHERS
            ],
            yardstick=10,
        )
        for source, misfit, whose in _OTHERS:
            yield Quantity(
                f"{name}_{source}",
                f"{name}_{source}",
                f"{name}, as {whose} it",
                [f"{misfit} + {price} * {_P}"],
                yardstick=10,
                spellings=f"{name}?" + ", SBC" * (name == "BIC" and source == "step"),
            )
