"""Each command works in each format, and has the JSON keys that scripts rely on."""

import re
from html import unescape

import pytest

from tests.helpers import CLINIC, assert_latex_compiles

MODEL = [CLINIC, "log(y) ~ group * sex + age"]
# A command line, then the keys that its JSON must have; a/b is key b in the items of list a.
RUNS = [
    (
        ["fit", *MODEL],
        "n df_error dropped_rows notes SSR SSE SST MSE s R2 adj_R2 F p_F coefficients/lower",
    ),
    (
        ["anova", "toothgrowth", "--lack-of-fit", "--by-row"],
        "rows/source rows/df rows/SS rows/MS rows/F rows/p",
    ),
    (["test", "galton", "parent = 1"], "df F p a estimate se t"),
    (["test", *MODEL, "--against", "log(y) ~ age", "--cluster", "site"], "df F p a"),
    (
        ["predict", *MODEL, "--at", "age=40", "group=drug", "sex=f,m"],
        "rows/fit rows/se_mean rows/mean_lower rows/se_new rows/new_upper",
    ),
    (
        ["diagnose", "hurricanes", "--without", "10"],
        "rows/row rows/fitted rows/residual rows/leverage "
        "rows/standardized rows/studentized rows/cooks_d rows/dfbeta rows/dfbetas",
    ),
    (["diagnose", *MODEL], "PRESS VIF durbin_watson breusch_pagan"),
    (["groups", *MODEL], "coding groups/value adjusted/differences"),
    (["ttest", "toothgrowth", "len ~ supp"], "estimate t p df"),
    (["correlation", "galton", "--null", "0.5"], "r lower upper z p"),
    (["lines", "hurricanes", "--guess", "y = 6"], "lines/slope guess"),
    (["fit", "hurricanes", "--derive", "--center", "decade=190"], "steps/formula center units"),
    (["fit", "longley", "--steps", "--notation", "greek,ssm"], "steps/value"),
    (["anova", "galton", "--lack-of-fit", "--steps", "--formulas", "shortcut"], "steps"),
    (["test", "plantgrowth", "b1 = b2", "--steps"], "steps"),
    (["predict", "hurricanes", "--at", "decade=199", "--steps"], "steps"),
    (
        ["solve", "n", "=", "49", "SST=53637.3", "SSR=36464.2", "--steps"],
        "quantities undetermined conflicts",
    ),
    (["equation", "y[degC] = 3 + 2(x[in] - 1)^2", "--to", "y=degF"], "intercept slopes text"),
    (["check", "b1 = -0.36\nb0 = 76.22", "--data", "hurricanes"], "sheets/file sheets/lines"),
    (["rounding", *MODEL], "rows/predicted rows/true rows/error rows/parts fewest best_origin"),
    (["rounding", "hurricanes", "--round", "1,4"], "rows/predicted table tolerance"),
    (["precision", "hurricanes"], "trials/storing trials/methods condition"),
    (["precision", "hurricanes", "--arithmetic", "hand:2"], "terms"),
    (["precision", "hurricanes", "--score", "76.9 NA"], "scores/accuracy"),
    (["check", "b1 = -0.3636\nb0 = 76.93", "--data", "hurricanes"], "sheets/credited"),
    (["fit", "beetles", "--family", "binomial", "--steps"], "coefficients/z deviance AIC"),
    (["diagnose", "beetles", "--family", "binomial"], "rows/deviance dispersion"),
    (["fit", "stackloss", "--loss", "huber", "--steps"], "coefficients/se scale"),
    (["fit", "stackloss", "--quantile", "0.5", "--steps"], "coefficients/estimate unique"),
    (["fit", "stackloss", "--ridge", "0.1", "--steps"], "coefficients/estimate trace"),
    (["fit", "--ar1", "hurricanes", "--steps"], "coefficients/se rho"),
    (["fit", CLINIC, "y ~ age + (1 | site)", "--steps"], "variances/source variances/variance"),
    (["select", "stackloss", "--steps"], "models/terms models/Cp models/PRESS"),
    (["select", "stackloss", "--stepwise", "both", "--steps"], "terms path"),
    (["diagnose", "hurricanes", "--assumptions"], "durbin_watson_p shapiro_wilk box_cox"),
    (["predict", "melanoma", "--inverse", "mortality=200", "--steps"], "rows/x rows/lower"),
    (["correlation", "stackloss"], "matrix partial/partial_R2"),
    (["power", "--f2", "0.15"], "n power"),
    (["simulate"], "simulations/name"),
    (["simulate", "design", "--runs", "50"], "findings/simulated findings/theory"),
    (["exercise"], "kinds stories"),
    (["datasets"], "datasets/source"),
]
runs = pytest.mark.parametrize(("words", "keys"), RUNS, ids=[words[0] for words, _ in RUNS])


@runs
def test_json_keys(cli_json, words, keys):
    data = cli_json(*words)
    for key in keys.split():
        outer, _, inner = key.partition("/")
        assert outer in data
        assert not inner or all(inner in item for item in data[outer])


def numbers(text):
    """Those with a decimal point, whatever their signs and exponents look like."""
    return sorted(re.findall(r"\d+\.\d+", text))


@runs
def test_every_format_has_the_same_numbers_and_headings(cli, words, keys):
    no_plots = ["--no-plots"] * (words[0] != "exercise")
    text, ascii = cli(*words).out, cli(*words, "--ascii").out
    markdown, html, latex = (
        cli(*words, "--format", name, *no_plots).out for name in ("markdown", "html", "latex")
    )
    html = unescape(re.sub(r"(?s)<(style|head)>.*?</\1>|<[^>]*>", " ", html))
    latex = re.sub(
        r"\\phantom\{.*?\}|p\{[^}]*\}|stretch\}\{1.6|\[0.4ex",
        "",
        latex.partition(r"\begin{document}")[2],
    )
    assert ascii.isascii()
    assert numbers(ascii) == numbers(text)
    for other in (markdown.replace("\\", ""), html, latex):
        assert set(numbers(other)) == set(numbers(text))
    for heading in re.findall(r"(?m)^## ([A-Za-z ]+)$", markdown):
        assert all(heading in other for other in (text, html, latex))


@pytest.mark.parametrize(("words", "keys"), [*RUNS[:5], *RUNS[8:11]])
def test_json_and_text_agree(cli, cli_json, words, keys):
    data, text = cli_json(*words, "--digits", "6"), cli(*words).out
    for outer, _, inner in (
        key.partition("/") for key in keys.split() if not key.startswith("steps")
    ):
        items = [item for item in data[outer] if item.get("source") != "Total"] if inner else []
        for value in [item[inner] for item in items] if inner else [data[outer]]:
            assert not (isinstance(value, dict) and "decimal" in value) or value["decimal"] in text


def test_all_the_latex_compiles(cli, tmp_path):
    assert_latex_compiles(tmp_path, [cli(*words, "--format", "latex").out for words, _ in RUNS])
