"""The rows that tables of the analysis of variance have in every program."""

from collections.abc import Sequence
from dataclasses import dataclass

from exactreg.reading.printouts.cells import Names
from exactreg.reading.printouts.figures import OTHER, Reading, unread
from exactreg.reading.printouts.rows import Row
from exactreg.reading.printouts.tables import Table


def source(names: str) -> Names:
    """A row's names for its df, SS, MS, F and p, the same in sequential and adjusted tables."""
    sequential = zip(["df", "SS", "MS", "F", "p_F"], names.split(), strict=False)
    adjusted = zip(["df", "adj_SS", "adj_MS", "adj_F", "adj_p"], names.split(), strict=False)
    return dict([*sequential, *adjusted])


ERROR = {"Residuals?(?: Error)?|Error": source("df_error SSE MSE")}
SOURCES = ERROR | {
    "Regression|Model": source("df_model SSR MSR F p_F"),
    "Lack.of.Fit": source("df_lack SS_lack MS_lack F_lack p_lack"),
    "Pure Error": source("df_pure SS_pure MS_pure"),
    "(?:Corrected |Uncorrected |C |U )?Total": source("df_total SST"),
}
_REDUCED = {"df_error": "df_reduced", "SSE": "SSE_reduced", "deviance": "deviance_reduced"}
_FULL = {name: name for name in ("df_error", "SSE", "df_test", "SS_test", "F_test", "p_test")}
_FULL |= {"deviance": "deviance", "chi2_test": "chi2_test"}
_SWAPPED = _REDUCED | {reduced: full for full, reduced in _REDUCED.items()}


@dataclass(frozen=True)
class Comparison:
    """A table with a row for each of two nested models. One with more rows is left unread."""

    key: str
    headings: dict[str, str]
    first: int  # the number of the first row

    def __call__(self, rows: Sequence[Row], start: int) -> list[Reading]:
        sources = {str(self.first): _REDUCED, r"\d": _FULL}
        readings = Table(self.key, self.headings, sources, None, r"[*.]+")(rows, start)
        models = [reading for reading in readings if reading.figures]
        backward = any(f.name == "df_test" and "-" in f.text for m in models for f in m.figures)
        for model in models:
            if len(models) > 2:
                model.figures = unread(model.figures[0].line).figures
            elif backward:
                names = _SWAPPED | {
                    "df_test": OTHER,
                    "SS_test": OTHER,
                    "chi2_test": OTHER,
                }  # printed as negatives
                model.figures = [f._replace(name=names.get(f.name, f.name)) for f in model.figures]
        return readings
