"""Mangled input to each parser gives a result or our own error, and never a traceback.

EXACTREG_FUZZ sets how many mutants of each input are tried.
"""

import os
import random
import re

import pytest

import exactreg
from tests.helpers import CLINIC

TRIES = int(os.environ.get("EXACTREG_FUZZ", 12))
FORMATS = ["text", "text", "json", "html", "latex", "markdown"]
NUMBERS = ["0", "1", "-1", "2", "0.5", "1e-400", "1e400", "1e999999999", "9" * 20, "0/0", "1/3"]
PIECES = [*NUMBERS, "", "NA", "nan", "inf", "b1", "SSE", "I(", "log(", "sqrt("]
PIECES += "()[]{}^*/+-:~=<>,;|%$#`'\"\\_&.?xyn \n\t\r\x1b\N{MINUS SIGN}²√é٣\u202e\ufeff"
TABLE = 'x,y [kg],g\n1,2.5,a\n2,"3,100.5",b\n3,NA,a\n4,7,b\n5,1e1,a\n6,12,b\n'
WORK = (
    "n = 10\nx̄ = 1945/10 = 194.5\nSxx = 82.5\nSxy = -30\nb1 = -30/82.5 = -0.36\nb0 = 76.22\n"
    "SSE = 30.69\nMSE = 3.836\nse(b1) = sqrt(3.836/82.5) = 0.2156\nt = -1.67\np > 0.05\nR² = 26%"
)
SPEC = (
    'format = 1\nseed = 7\ndecimals = 4\nlevel = 0.95\ntitle = "Week 3"\n'
    '[[question]]\nkind = "line"\nn = 6\ndifficulty = "medium"\n'
)
HURRICANES = exactreg.fit(None, "hurricanes")
# Each command line has one good input to mangle. FILE stands for a file that holds it.
CASES = {
    "number": (["fit", "--x", "1;2;4", "--y", "TEXT"], "1,234.5; -3/4; 12.5e-1"),
    "table": (["fit", "FILE", "y ~ x + g"], TABLE),
    "table, no formula": (
        ["diagnose", "FILE"],
        "t;v\n2024-01-31;1,5\n2024-02-29;2,25\n2024-03-31;4\n",
    ),
    "formula": (["fit", CLINIC, "TEXT"], "log(y) ~ (group + sex)^2 + I(age^2/10) - 1"),
    "curves": (
        ["anova", CLINIC, "TEXT"],
        "y ~ poly(age, 2, raw=TRUE) + factor(site):bs(age, knots=c(40, 50))",
    ),
    "weights": (["fit", CLINIC, "y ~ age", "--weights", "TEXT"], "1/(age + 2)^2"),
    "equation": (["equation", "TEXT", "--to", "y=degF"], "y[degC] = 3 + 2(x[in] - 1)^2 - z/4"),
    "unit": (["equation", "y[kg/m^2] = 3 + 2x[in]", "--to", "TEXT"], "y=lb/ft^2"),
    "hypothesis": (["test", "longley", "TEXT"], "2*gnp - year/3 = 1, b1 = b3 = 0"),
    "one-sided": (["test", "hurricanes", "TEXT"], "(Intercept) + 190*decade > 7.5"),
    "point": (["predict", "toothgrowth", "--at", "TEXT", "supp=OJ"], "dose=1,2"),
    "guess": (["lines", "hurricanes", "--guess", "TEXT"], "y = 8 - 0.5(x - 190)"),
    "work": (["check", "FILE", "--data", "hurricanes"], WORK),
    "work, no data": (["check", "FILE"], WORK),
    "givens": (["solve", "FILE", "--steps"], "n = 49\nSST = 53637.3\nSSR = 36464.2\nb1 = -5.98"),
    "matrices": (["solve", "FILE"], "XtX = [[3,6],[6,14]]\nXty = [12,29]\nsum_yy = 62"),
    "R printout": (["solve", "FILE"], HURRICANES.render(style="r")),
    "SAS printout": (["solve", "FILE"], HURRICANES.render(style="sas")),
    "puzzle": (["complete", "FILE"], "x,fitted,y\n2,7,9\n3,10,?\n5,16,?\n"),
    "score": (["precision", "hurricanes", "--score", "TEXT"], "76.92727 -3.636e-1"),
    "lab": (["precision", "FILE", "y ~ x", "--arithmetic", "float16,hand:1"], TABLE),
    "rounding": (["rounding", "FILE", "y ~ x"], TABLE),
    "spec": (["exercise", "FILE.toml", "--variants", "1"], SPEC),
}


def mutant(text, rng):
    words = re.findall(r"(?s)\d+\.?\d*|\w+|\s+|.", text)
    for _ in range(rng.choice([1, 1, 2, 4])):
        numbers = [k for k, word in enumerate(words) if word[:1].isdigit()]
        if numbers and rng.random() < 0.4:
            words[rng.choice(numbers)] = rng.choice(NUMBERS)
        else:
            at = rng.randrange(len(words))
            words[at : at + rng.randrange(2)] = [rng.choice(rng.choice([PIECES, words]))]
    return "".join(words)


def command(words, text, write):
    def word(own):
        if str(own).startswith("FILE"):
            return write(text, f"input{own[4:]}")
        return text if own == "TEXT" else own

    return list(map(word, words))


@pytest.mark.parametrize("name", CASES)
def test_mangled_input_gives_a_result_or_one_message(name, cli, write):
    words, good = CASES[name]
    assert cli(*command(words, good, write), "--format", "json").status in (0, 1)
    rng = random.Random(name)
    for _ in range(TRIES):
        text = mutant(good, rng)
        format = "json" if name == "spec" else rng.choice(FORMATS)
        plots = [] if name == "spec" else ["--no-plots"]
        run = cli(*command(words, text, write), "--format", format, *plots)
        assert run.status in (0, 1, 2), text
        assert run.err.startswith("exactreg: ") if run.status == 2 else run.out, text
        assert "\x1b" not in run.out + run.err, text
