"""Shared by the tests: R's answers, comparison with printed figures, and random data."""

import json
import shutil
import subprocess
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import strategies as st

import exactreg
from exactreg import Rounding, Undefined
from exactreg.arithmetic.values import sqrt

R_FOLDER = Path(__file__).parent / "r"
CLINIC = R_FOLDER / "clinic.csv"


def r_answers(name):
    """Parametrize a test over the cases in one of R's answer files."""
    cases = json.loads((R_FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    ids = [" ".join(map(str, case["model"].values())) for case in cases]
    return pytest.mark.parametrize("r", cases, ids=ids)


def model_of(r, *leave_out):
    """The keyword arguments that give the model R was asked about."""
    model = {key: value for key, value in r["model"].items() if key not in leave_out}
    return model | ({"data": CLINIC} if model["data"] == "clinic" else {})


def assert_close(ours, theirs, rel=1e-8):
    """Equal to R's floats, through any nesting. R's NA is our Undefined."""
    if isinstance(theirs, list):
        for a, b in zip(ours, theirs, strict=True):
            assert_close(a, b, rel)
    elif theirs is None:
        assert ours is None or isinstance(ours, Undefined)
    else:
        floor = 1e-11 if float(ours) == 0 else 0
        assert float(ours) == pytest.approx(theirs, rel=rel, abs=floor)


def assert_prints_as(value, figure):
    """The value, rounded to the digits of a published figure, is that figure."""
    digits = len(Decimal(figure).as_tuple().digits)
    assert Rounding(digits).apply(value) == Decimal(figure)


decimals = st.builds(Fraction, st.integers(-999, 999), st.sampled_from([1, 10, 100]))


@st.composite
def tables(draw, predictors=("x", "z"), spare=2):
    """Columns of short decimals, y among them, with `spare` more rows than coefficients."""
    n = draw(st.integers(len(predictors) + 1 + spare, len(predictors) + 7 + spare))
    column = st.lists(decimals, min_size=n, max_size=n, unique=True)
    return {name: draw(column) for name in (*predictors, "y")}


def assert_latex_compiles(folder, documents):
    """The documents, joined under the first one's preamble, compile and stay on the page."""
    if not shutil.which("pdflatex"):
        pytest.skip("LaTeX is not installed")
    start, end = "\\begin{document}", "\\end{document}"
    bodies = [text.partition(start)[2].rpartition(end)[0] for text in documents]
    source = documents[0].partition(start)[0] + start + "\\newpage\n".join(bodies) + end
    (folder / "all.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull" not in done.stdout, done.stdout[done.stdout.find("Overfull") :][:600]


def line_quantities(data, x0):
    """The quantities of y ~ x under the graph's names, from the matrix engine and plain sums."""
    fit = exactreg.fit("y ~ x", data)
    (at,) = exactreg.predict("y ~ x", data, {"x": x0}).rows
    line, xs, ys = fit.line, data["x"], data["y"]
    values = {
        "n": fit.n, "sum_x": sum(xs), "sum_y": sum(ys), "sum_xx": sum(x * x for x in xs),
        "sum_yy": sum(y * y for y in ys), "sum_xy": sum(x * y for x, y in zip(xs, ys, strict=True)),
        "xbar": line.xbar, "ybar": line.ybar, "Sxx": line.sxx, "Sxy": line.sxy, "Syy": line.syy,
        "sd_x": sqrt(line.sxx / (fit.n - 1)), "sd_y": sqrt(fit.variance_y), "r": line.r,
        "SSR": fit.ssr, "SSE": fit.sse, "SST": fit.sst, "df_model": 1, "df_error": fit.df_error,
        "df_total": fit.df_total, "MSR": fit.msr, "MSE": fit.mse, "s": fit.s, "F": fit.f,
        "p_F": fit.p_f, "R2": fit.r2, "adj_R2": fit.adj_r2, "cv": fit.cv,
        "level": Fraction(19, 20), "t_crit": fit.model.inference.t_crit, "x0": x0, "fit": at.fit,
        "se_mean": at.mean.se, "se_new": at.new.se, "mean_lower": at.mean.lower,
        "mean_upper": at.mean.upper, "new_lower": at.new.lower, "new_upper": at.new.upper,
    }  # fmt: skip
    for j, c in enumerate(fit.coefficients):
        values |= {f"b{j}": c.estimate, f"null_b{j}": 0}
        values |= {f"{key}_b{j}": getattr(c, key) for key in ("se", "t", "p", "lower", "upper")}
    return {name: Fraction(v) if isinstance(v, int) else v for name, v in values.items()}


SKINFOLD = """\
                 Number of Observations Used          92

          Root MSE              0.00854    R-Square     0.7204
          Dependent Mean        1.06403    Adj R-Sq     0.7173
          Coeff Var             0.80252

                Parameter   Standard
Variable   DF    Estimate      Error   t Value   Pr > |t|    99% Confidence Limits
Intercept   1     1.16300    0.00656    177.30     <.0001      1.14574     1.18026
skinfold    1    -0.06312    0.00414    -15.23     <.0001     -0.07403    -0.05221
"""
