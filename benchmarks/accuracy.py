"""Correct digits in the worst coefficient of each of NIST's regression sets, beside the peers.

    python benchmarks/accuracy.py FOLDER

FOLDER has each set as CSV, and certified.json with its formula and certified coefficients.
Each peer runs with its defaults. NIST certifies 15 digits, so that is the most there can be.
"""

import json
import subprocess
import sys
import warnings
from decimal import Decimal
from fractions import Fraction
from math import log10
from pathlib import Path

import pandas
import statsmodels.formula.api as smf

import exactreg

R = 'a <- commandArgs(TRUE); cat(sprintf("%.17g", coef(lm(as.formula(a[1]), read.csv(a[2])))))'


def by_exactreg(formula, path):
    return [
        Fraction(exactreg.Rounding(15).apply(b)) for b in exactreg.fit(formula, path).coef.values()
    ]


def by_statsmodels(formula, path):
    with warnings.catch_warnings(action="ignore"):
        fit = smf.ols(formula.replace("^", "**"), pandas.read_csv(path, dtype=float)).fit()
    return list(map(Fraction, fit.params))


def by_r(formula, path):
    run = subprocess.run(["Rscript", "-e", R, formula, path], capture_output=True, check=True)
    return [None if word == "NA" else Fraction(word) for word in run.stdout.decode().split()]


def digits(found, certified):
    if None in found:
        return "drops a term"
    error = max(abs(b / Fraction(Decimal(c)) - 1) for b, c in zip(found, certified, strict=True))
    return f"{max(0, -log10(max(error, 1e-15))):.1f}"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    print("| set | exactreg | statsmodels | R |\n| --- | --- | --- | --- |")
    for name, own in json.loads((folder / "certified.json").read_text()).items():
        if own["kind"] == "regression":
            peers = (by_exactreg, by_statsmodels, by_r)
            found = (by(own["formula"], folder / f"{name}.csv") for by in peers)
            print("|", " | ".join([name, *(digits(b, own["coefficients"]) for b in found)]), "|")
