"""A fit that is not by ordinary or weighted least squares. Each kind is in `analyses/kinds`."""

from typing import Annotated, Literal, TypedDict

from exactreg.document.result import Result
from exactreg.errors import InputError
from exactreg.models.methods import Methods
from exactreg.models.options import ModelOptions


class KindOptions(TypedDict, total=False):
    family: Annotated[Literal["binomial", "poisson"], "for a yes-or-no response, or for counts"]
    loss: Annotated[Literal["huber"], "give outliers less weight"]
    quantile: Annotated[object, "fit this quantile of the response; 0.5 is the median", "0.5"]
    ridge: Annotated[object, "shrink the slopes, adding this to the correlations' diagonal", "K"]
    ar1: Annotated[
        bool | object, "let each error follow the last, with this ρ or an estimate", "RHO"
    ]
    estimate_weights: Annotated[bool, "weight the rows by the spread that the residuals show"]


class AnyModelOptions(ModelOptions, KindOptions, total=False):
    pass


class OtherFit(Result, Methods):
    name: str  # such as "ridge regression"
    unlike: str  # why what holds for least squares does not hold for it

    def refusal(self, what: str) -> InputError:
        return InputError(f"{what} is not available for {self.name}, since {self.unlike}.")
