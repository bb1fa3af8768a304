import exactreg
from tests.helpers import assert_close, model_of, r_answers


@r_answers("fit")
def test_fit_matches_lm(r):
    fit = exactreg.fit(**model_of(r))
    assert list(fit.coef) == r["terms"]
    assert (fit.n, fit.df_error, list(fit.dropped_rows)) == (r["n"], r["df_error"], r["dropped"])
    table = [[c.estimate, c.se, c.t, c.p, c.lower, c.upper] for c in fit.coefficients]
    assert_close(table, r["table"], rel=1e-7)
    assert_close([fit.s, fit.r2, fit.adj_r2, fit.f], [r["s"], r["r2"], r["adj_r2"], r["f"]])
    if r["covariance"]:
        assert_close(fit.covariance, r["covariance"])


@r_answers("fit")
def test_r_style_matches_summary_line_by_line(r):
    ours = exactreg.fit(**model_of(r)).render(style="r").partition("\nNotes\n")[0]
    theirs = [line.expandtabs(1).split() for line in r["printout"] if line]
    lines = [line.split() for line in ours.splitlines() if line][-len(theirs) :]
    for number, (line, expected) in enumerate(zip(lines, theirs, strict=True)):
        # R rounds its quartiles and t values twice, so their last digit can be wrong.
        twice_rounded = range(5) if number == 2 else [3]
        for place, (word, r_word) in enumerate(zip(line, expected, strict=True)):
            assert word == r_word or (place in twice_rounded and one_digit_apart(word, r_word))


def one_digit_apart(a, b):
    return len(a) == len(b) and abs(int(a.replace(".", "")) - int(b.replace(".", ""))) == 1
