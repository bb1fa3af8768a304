"""The names that textbooks and printouts use, and which of our quantities each one means."""

import re
import unicodedata

from exactreg.errors import InputError, listing, quoted, suggestion

_SPELLINGS = {
    "n": "N, sample size, observations, nobs, count",
    "sum_x": "Σx, Σxi",
    "sum_y": "Σy, Σyi",
    "sum_xx": "Σx², Σxx, Σxi², Σ(x²)",
    "sum_xy": "Σxy, Σxiyi, Σ(xy), Σx*y",
    "sum_yy": "Σy², Σyy, Σyi², Σ(y²), yty, y'y",
    "xbar": "x̄, mean x, mean(x), x mean, mx",
    "ybar": "ȳ, mean y, mean(y), y mean, my, dependent mean",
    "Sxx": "SSx, SSxx, Σ(x-x̄)²",
    "Sxy": "SSxy, SP, SPxy, Σ(x-x̄)(y-ȳ)",
    "Syy": "SSy, SSyy, Σ(y-ȳ)²",
    "sd_x": "sx, sd(x)",
    "sd_y": "sy, sd(y)",
    "var_x": "sx², var(x)",
    "var_y": "sy², var(y)",
    "cov": "covariance, cov(x,y), covxy",
    "r": "correlation, corr, cor, rxy",
    "level": "confidence, confidence level, conf",
    "alpha": "α, significance level",
    "t_crit": "t*, tstar, tc, critical t, critical value, t critical, tα/2",
    "F_crit": "F*, critical F, F critical",
    "SSR": "SSM, SSreg, SS regression, regression SS, SS model, model SS, MSS, SS between, SSB",
    "SSE": "RSS, SSres, SS residual, residual SS, SS error, error SS, SS within, SSW, Σe²",
    "SST": "TSS, SSTO, SStot, SS total, total SS",
    "df_model": "k, df1, dfM, df regression, df reg, model df, predictors",
    "df_error": "df2, dfE, df residual, df res, error df, residual df",
    "df_total": "dfT, total df",
    "MSR": "MSM, MSreg, MS regression, MS model, MS between",
    "MSE": "s², MSres, MS residual, MS error, σ̂², sigma², MS within, residual variance",
    "s": "root MSE, RMSE, σ̂, sigma, residual standard error, RSE, residual SD, sy.x, sy|x",
    "F": "F value, F statistic, F stat, F ratio",
    "p_F": "Pr > F, p(F), significance F",
    "R2": "R², R-squared, R-square, R-sq, multiple R-squared",
    "adj_R2": "adjusted R², adj R-sq, adjusted R-squared, R²adj, R-sq(adj)",
    "cv": "coeff var",
    "x0": "x*, xh, xp, x new",
    "fit": "ŷ, ŷ0, yhat, yhat0, prediction, predicted",
    "h0": "h00",
    "se_mean": "se(fit), se fit, se(ŷ), se(mean)",
    "se_new": "se(pred), se pred, se(new), se individual",
    "mean_lower": "CI lower",
    "mean_upper": "CI upper",
    "new_lower": "PI lower",
    "new_upper": "PI upper",
    "SSE_reduced": "SSE(R), SSE(reduced), RSS reduced, SSE0, RSS0",
    "R2_reduced": "R²(reduced)",
    "df_reduced": "df(R)",
    "df_test": "q, restrictions",
    "F_test": "partial F",
    "p_test": "",
    "a": "partial R²",
    "alternative": "",
    "XtX": "X'X, XTX, X^TX",
    "XtX_inv": "(X'X)^-1, (XtX)^-1, inv(X'X), inv(XtX), C",
    "Xty": "X'y, X^Ty",
    **dict.fromkeys(("mean_margin", "new_margin"), ""),
}
_AMBIGUOUS = {
    "ess": ("SSR (explained)", "SSE (error)"),
    "ss": ("SSR", "SSE", "SST"),
    "ms": ("MSR", "MSE"),
    "df": ("df_model", "df_error", "df_total"),
    "se": ("s", "se_b1", "se_b0", "se_mean", "se_new"),
    "sd": ("sd_x", "sd_y", "s"),
    "mean": ("xbar", "ybar"),
    "var": ("var_x", "var_y", "MSE"),
    "lower": ("lower_b1", "mean_lower", "new_lower"),
    "upper": ("upper_b1", "mean_upper", "new_upper"),
}
# What a bare letter means when there is only one slope.
OF_THE_SLOPE = {"b": "b1", "m": "b1", "t": "t_b1", "p": "p_b1", "pvalue": "p_b1", "tvalue": "t_b1"}
OF_THE_SLOPE |= {"tstat": "t_b1", "tstatistic": "t_b1"}
_ABOUT = {"": "", "se": "se_", "s": "se_", "sd": "se_", "stderr": "se_", "var": "var_", "t": "t_"}
_ABOUT |= {"p": "p_", "pvalue": "p_", "null": "null_", "margin": "margin_"}
_ABOUT |= {"lower": "lower_", "upper": "upper_"}
_BY_ROW = {"fitted": "fitted", "fit": "fitted", "yhat": "fitted", "residual": "residual"}
_BY_ROW |= {"e": "residual", "resid": "residual", "leverage": "leverage", "h": "leverage"}
_BY_TERM = {"ss": "SS", "df": "df", "ms": "MS", "f": "F", "pf": "p_F", "x0": "x0", "b": "b"}


def _key(name: str) -> str:
    """A name with everything that varies between writers taken out."""
    text = unicodedata.normalize("NFKD", name.replace("′", "'").replace("−", "-"))
    text = re.sub("[\u0304\u0305]", "bar", text).replace("\u0302", "hat")
    text = re.sub(r"\\(bar|hat)\s*\{?\\?(\w+?)\}", r"\2\1", text)
    for sign, word in (("Σ", "sum"), ("∑", "sum"), ("β", "beta"), ("σ", "sigma"), ("α", "alpha")):
        text = text.replace(sign, word)
    return re.sub(r"[\s_{}^$\\-]|\*\*", "", text).casefold()


_KNOWN = {
    _key(spelling): name
    for name, others in _SPELLINGS.items()
    for spelling in (name, *filter(None, others.split(", ")))
}
_COEFFICIENT = r"(?:(?:b|beta|betahat)(?P<number>\d{1,2})(?:hat)?|(?P<word>slope|intercept|b))"


def canonical(typed: str) -> str:
    """Our name for a quantity. `b[age]` and the bare letters are settled later, with the model.

    >>> [canonical(name) for name in ("Root MSE", "x̄", "SE(β̂₁)", "r^2", "e3", "se[age]")]
    ['s', 'xbar', 'se_b1', 'R2', 'residual[3]', 'se_b[age]']
    """
    key = _key(typed)
    if key in _KNOWN:
        return _KNOWN[key]
    if key in OF_THE_SLOPE:
        return key
    if key in _AMBIGUOUS:
        raise InputError(
            f"{quoted(typed)} could mean {listing(_AMBIGUOUS[key], last='or')}. Write which."
        )
    found = _indexed(typed) or _of_coefficient(key) or _of_row(key)
    if found is None:
        usual = [*_SPELLINGS, *(f"{about}b{j}" for about in _ABOUT.values() for j in (0, 1))]
        hint = suggestion(typed, [*usual, "slope", "intercept"]) or " The manual lists the names."
        raise InputError(f"{quoted(typed)} is not the name of a quantity.{hint}")
    return found


def _indexed(typed: str) -> str | None:
    if not (match := re.fullmatch(r"([^\[\]]+)\[(.+)\]", typed.strip())):
        return None
    kind, index = _key(match[1]), match[2].strip()
    if index.isdecimal() and kind in _BY_ROW:
        return _of_row(kind + index)
    if kind in _BY_TERM:
        return f"{_BY_TERM[kind]}[{index}]"
    about = _ABOUT.get(kind.removesuffix("b"))
    return f"{about}b[{index}]" if about else None


def _of_coefficient(key: str) -> str | None:
    about = "|".join(_ABOUT)
    match = re.fullmatch(rf"(?P<about>{about})\(?{_COEFFICIENT}\)?", key)
    match = match or re.fullmatch(rf"{_COEFFICIENT}(?P<about>{about})", key)
    if match is None:
        return None
    number = int(match["number"] or match["word"] != "intercept")
    return f"{_ABOUT[match['about']]}b{number}"


def _of_row(key: str) -> str | None:
    match = re.fullmatch(rf"({'|'.join(_BY_ROW)})\(?([0-9]{{1,9}})\)?", key)
    return f"{_BY_ROW[match[1]]}[{int(match[2])}]" if match else None
