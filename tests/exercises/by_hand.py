"""Each kind's answers, worked from its printed sheet with none of the package's code."""

import math
import re
from fractions import Fraction as F
from math import exp, sqrt

import sympy

from benchmarks.students import t_table

NUMBER = r"(-?\d+(?:\.\d+)?)"


class Sheet:
    def __init__(self, markdown):
        self.text = markdown.replace("\\", "").replace("−", "-")
        self.tables = [
            [
                [cell.strip() for cell in row.strip("|").split("|")]
                for row in table.splitlines()
                if "---" not in row
            ]
            for table in re.findall(r"(?m)(?:^\|.*\n)+", self.text)
        ]

    def numbers(self, pattern):
        found = re.search(
            pattern.replace("#", NUMBER), self.text.replace("+ ", "").replace("- ", "-")
        )
        return [F(text) for text in found.groups()] if found else None

    @property
    def n(self):
        return self.numbers(r"There are #")[0]

    def columns(self):
        """A long table is folded, with its headings repeated side by side."""
        table = self.tables[0]
        rows = table if table[0][1] == "1" else list(zip(*table, strict=True))
        joined = {}
        for heading, *cells in rows:
            joined.setdefault(heading, []).extend(filter(None, cells))
        return [[None if c == "?" else F(c) for c in own] for own in list(joined.values())[1:]]

    @property
    def point(self):
        """The first number in the sentence that asks for a prediction."""
        return self.numbers(r"Predict the [^\d]*?#")[0]

    def printed(self, start, count):
        """The numbers after the start of a printout's line."""
        line = re.search(rf"(?m)^ *(?:{start})(.*)", self.text)[1]
        return [F(text) for text in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", line)[:count]]

    def coefficients(self):
        """The estimate and standard error in each row, in any of three programs' layouts."""
        rows = re.search(r"(?ms)^ *(\(Intercept\)|Intercept|Constant) .*?\n(\n|---|```)", self.text)
        cells = (
            re.sub(r"^\S+ +(1   )?", "", row.strip().replace("`", ""))
            for row in rows[0].splitlines()
        )
        numbers = (re.findall(r"(?<!\S)-?\d+\.?\d*(?:e[-+]\d+)?(?!\S)", row) for row in cells)
        return [tuple(map(F, own[:2])) for own in numbers if own]

    def figures(self):
        names, values = self.tables[-1]
        return dict(zip(names, map(F, values), strict=True))


def least_squares(xs, ys):
    n = len(xs)
    xbar, ybar = sum(xs) / n, sum(ys) / n
    sxx, sst = sum((x - xbar) ** 2 for x in xs), sum((y - ybar) ** 2 for y in ys)
    sxy = sum((x - xbar) * (y - ybar) for x, y in zip(xs, ys, strict=True))
    b1 = sxy / sxx
    b0 = ybar - b1 * xbar
    e = {f"residual[{i + 1}]": ys[i] - b0 - b1 * xs[i] for i in range(n)}
    sse = sum(value**2 for value in e.values())
    return e | {
        "xbar": xbar, "ybar": ybar, "Sxx": sxx, "Sxy": sxy, "Syy": sst, "b1": b1, "b0": b0,
        "SST": sst, "SSE": sse, "SSR": sst - sse, "R2": 1 - sse / sst, "MSE": sse / (n - 2),
        "s": sqrt(sse / (n - 2)), "se_b1": sqrt(sse / (n - 2) / sxx), "df_error": n - 2,
    }  # fmt: skip


def line(sheet):
    return least_squares(*sheet.columns())


def summaries(sheet):
    v, x0 = sheet.figures(), sheet.point
    if "r" in v:
        b1, r2 = v["r"] * v["sd y"] / v["sd x"], v["r"] ** 2
    else:
        b1, r2 = v["Sxy"] / v["Sxx"], v["Sxy"] ** 2 / (v["Sxx"] * v["Syy"])
    return {"b1": b1, "b0": v["ȳ"] - b1 * v["x̄"], "fit": v["ȳ"] + b1 * (x0 - v["x̄"]), "R2": r2}


def anova_table(sheet):
    names = ["df_model SSR MSR F", "df_error SSE MSE", "df_total SST"]
    letters = k, ssr, msr, f, df, sse, mse, total, sst = sympy.symbols(
        " ".join(names), positive=True
    )
    cells = [
        c
        for row, own in zip(sheet.tables[0][1:], names, strict=True)
        for c in row[1 : 1 + len(own.split())]
    ]
    known = {a: sympy.Rational(cell) for a, cell in zip(letters, cells, strict=True) if cell != "?"}
    laws = [k + df - total, ssr + sse - sst, msr * k - ssr, mse * df - sse, f * mse - msr]
    while laws:  # as a student does: use whichever law has one blank left
        law = next(own for own in laws if len(own.subs(known).free_symbols) == 1)
        known |= sympy.solve(law.subs(known), dict=True)[0]
        laws.remove(law)
    return {str(a): value for a, value in known.items()} | {"R2": known[ssr] / known[sst]}


def printout(sheet):
    (b1, se), (df,) = sheet.coefficients()[1], sheet.numbers("on # degrees")
    t = t_table(int(df))
    return {
        "n": df + 2,
        "t_b1": b1 / se,
        "t_crit": t,
        "lower_b1": b1 - t * se,
        "upper_b1": b1 + t * se,
    }


def intervals(sheet):
    v, x0 = sheet.figures(), sheet.point
    fit, h = v["b0"] + v["b1"] * x0, 1 / sheet.n + (x0 - v["x̄"]) ** 2 / v["Sxx"]
    found = {"fit": fit}
    for kind, se in (("mean", v["s"] * sqrt(h)), ("new", v["s"] * sqrt(1 + h))):
        margin = t_table(int(sheet.n) - 2) * se
        found |= {f"se_{kind}": se, f"{kind}_lower": fit - margin, f"{kind}_upper": fit + margin}
    return found


def residuals(sheet):
    xs, ys, fitted = sheet.columns()
    e = [y - own for y, own in zip(ys[:-2], fitted, strict=False)]
    last = (xs[-2] * sum(e) - sum(x * own for x, own in zip(xs, e, strict=False))) / (
        xs[-1] - xs[-2]
    )
    return least_squares(xs, [*ys[:-2], fitted[-2] - sum(e) - last, fitted[-1] + last])


def units(sheet):
    (b0, b1), (x0,) = sheet.numbers("line is ŷ = # #"), sheet.numbers("fit at x = #")
    change = {}
    for name, scale, offset in re.findall(
        rf"change (.+?) into .*? by {NUMBER}(?: and add {NUMBER})?", sheet.text
    ):
        change["x" if f"x be {name}" in sheet.text else "y"] = F(scale), F(offset or 0)
    (sx, ox), (sy, oy) = change.get("x", (1, 0)), change.get("y", (1, 0))
    at = [sy * (b0 + b1 * (x - ox) / sx) + oy for x in (0, 1)]
    return {"fit": b0 + b1 * x0, "b0_new": at[0], "b1_new": at[1] - at[0]}


def rounding(sheet):
    (b0, b1), (a0, a1) = sheet.numbers("line is ŷ = # #"), sheet.numbers("line to ŷ = # #")
    (x0,), (height, centre) = [sheet.point], sheet.numbers(r"gives ŷ = # \S+\(x -#\)")
    short = {"fit_short": a0 + a1 * x0, "slope_cost": a1 * x0 - b1 * x0}
    return short | {"fit": b0 + b1 * x0, "fit_centred": height + a1 * (x0 - centre)}


def coding(sheet):
    means = sympy.Matrix([sympy.Rational(row[1]) for row in sheet.tables[0][1:]])
    designs = {
        "dummy": [[1, 0, 0], [1, 1, 0], [1, 0, 1]],
        "effect": [[1, 1, 0], [1, 0, 1], [1, -1, -1]],
    }
    return {
        f"{name}_{j}": b
        for name, x in designs.items()
        for j, b in enumerate(sympy.Matrix(x).solve(means))
    }


def nested(sheet):
    (n,), (_, reduced, full) = sheet.numbers("fitted to #"), sheet.tables[0]
    added = len(re.findall(", | and ", full[1]))
    assert added == int(full[2]) - int(reduced[2])
    df, gain = n - added - 2, F(reduced[3]) - F(full[3])
    return {"df_error": df, "F_test": gain / added / (F(full[3]) / df), "a": gain / F(reduced[3])}


def model_choice(sheet):
    (n,), (_, *rows) = sheet.numbers("fitted to #"), sheet.tables[0]
    (p, small), (q, large) = ((int(row[2]) + 1, F(row[3])) for row in rows)
    aic = [n * math.log(sse / n) + 2 * count for count, sse in ((p, small), (q, large))]
    return {"aic_small": aic[0], "aic_large": aic[1], "Cp": small / (large / (n - q)) - n + 2 * p}


def logistic(sheet):
    (a, b), (hours,) = sheet.numbers("passing = # #"), sheet.numbers("studies for #")
    null, own = sheet.numbers("null deviance was #, and the model's deviance was #")
    eta = a + b * hours
    return {
        "odds_ratio": exp(b),
        "log_odds": eta,
        "chance": 1 / (1 + exp(-eta)),
        "fall": null - own,
    }


def matrix(sheet):
    x1, x2, ys = sheet.columns()
    x, y = sympy.Matrix([[1] * 8, x1, x2]).T, sympy.Matrix(ys)
    inverse = (x.T * x).inv()
    assert [F(text) for text in re.findall(NUMBER, sheet.text.partition("⁻¹")[2])[:9]] == list(
        inverse
    )
    b = inverse * x.T * y
    sse = (y - x * b).dot(y - x * b)
    return {
        "b0": b[0],
        "b1": b[1],
        "b2": b[2],
        "SSE": sse,
        "MSE": sse / 5,
        "se_b1": sqrt(sse / 5 * inverse[1, 1]),
    }


def lack_of_fit(sheet):
    xs, ys = sheet.columns()
    sse, levels = least_squares(xs, ys)["SSE"], len(xs) // 2
    pure = sum((a - b) ** 2 / 2 for a, b in zip(ys[::2], ys[1::2], strict=True))
    return {
        "SSE": sse,
        "SS_pure": pure,
        "SS_lack": sse - pure,
        "F_lack": (sse - pure) / (levels - 2) / (pure / levels),
    }


def influence(sheet):
    (xs, ys), v, row = sheet.columns(), sheet.figures(), int(sheet.numbers("of row #")[0])
    e = ys[row - 1] - v["b0"] - v["b1"] * xs[row - 1]
    h = F(1, len(xs)) + (xs[row - 1] - v["x̄"]) ** 2 / v["Sxx"]
    own = {
        f"residual[{row}]": e,
        f"leverage[{row}]": h,
        "standardized": e / sqrt(v["MSE"] * (1 - h)),
    }
    return own | {"cooks_d": e * e / (2 * v["MSE"]) * h / (1 - h) ** 2}


def find_slip(sheet):
    true = line(sheet)
    true |= {"x̄": true["xbar"], "ȳ": true["ybar"], "se(b1)": true["se_b1"]}
    lines = ((int(number), true[name], F(value)) for number, name, value in sheet.tables[1][1:])
    true |= {
        f"fitted[{i}]": true["b0"] + true["b1"] * x for i, x in enumerate(sheet.columns()[0], 1)
    }
    return true | {
        "t_b1": true["b1"] / true["se_b1"],
        "wrong_line": next(i for i, a, b in lines if abs(a - b) > abs(a) / 100 + F(1, 1000)),
    }


def multiple(sheet):
    (b0, _), *slopes = sheet.coefficients()
    b, se = slopes[1]
    df = (sheet.numbers("on # degrees") or sheet.printed("Error  ", 1))[0]
    r2 = sheet.numbers(r"R-(?:squared:|Square) +#") or [sheet.numbers(r" #%")[0] / 100]
    asked = re.search(r"Predict the (.*) \(1 point", sheet.text)[1]
    point = [F(own) for own in re.findall(r"\d+\.?\d*", asked)]
    margin = t_table(int(df)) * se
    return {
        "t[x2]": b / se,
        "lower[x2]": b - margin,
        "upper[x2]": b + margin,
        "adj_R2": 1 - (1 - r2[0]) * (df + 3) / df,
        "fit": b0 + sum(own[0] * x for own, x in zip(slopes, point, strict=True)),
    }


def interaction(sheet):
    b0, b1, b2, b3 = (own[0] for own in sheet.coefficients())
    (x,) = sheet.numbers(r"Where [^,]*? is #")
    return {"second_intercept": b0 + b2, "second_slope": b1 + b3, "gap": b2 + b3 * x}


def log_model(sheet):
    (b0, b1), (rise,) = sheet.numbers(r"\) = # #·"), sheet.numbers("rises by #")
    return {"percent_change": 100 * (exp(b1) ** rise - 1), "typical": exp(b0 + b1 * sheet.point)}


def collinearity(sheet):
    (r,), (_, se) = sheet.numbers("correlation of #"), sheet.coefficients()[1]
    return {"inflation": 1 / (1 - r * r), "se_alone": se * sqrt(1 - r * r)}


def regression_to_mean(sheet):
    v = sheet.figures()
    z = (sheet.point - v["x̄"]) / v["sd x"]
    return {"z_x": z, "z_y": v["r"] * z, "fit": v["ȳ"] + v["r"] * z * v["sd y"]}


def residual_plot(_sheet):
    return {}


correlations = residual_plot  # these have only choices, which other tests hold against the data
