"""Python's statsmodels: `summary()` and `anova_lm`."""

from exactreg.reading.printouts.anova import ERROR, Comparison
from exactreg.reading.printouts.parts import Labelled
from exactreg.reading.printouts.reader import Reader
from exactreg.reading.printouts.tables import Table

_RESPONSE = r"Dep(?:\.|endent) Variable: (.+?)(?= R-squared| No\. Obs| AIC|$)"
_SUMMARY = {
    _RESPONSE: "",
    r"(?:Model|Time|Covariance Type|converged): \S+"
    r"|(?:Model Family|Link Function): \S+|Method: (?:Least Squares|\S+)": "",
    r"Date: (?:\w+,? \d+ \w+ \d+|\S+ \S+)": "",
    r"R-squared(?: \(uncentered\))?: #": "R2",
    r"Adj\. R-squared(?: \(uncentered\))?: #": "adj_R2",
    "F-statistic: #": "F",
    r"Prob \(F-statistic\): #": "p_F",
    r"No\. Observations: #": "n",
    "Df Residuals: #": "df_error",
    "Df Model: #": "df_model",
    "Durbin-Watson: #": "durbin_watson",
    "Log-Likelihood: #": "logLik",
    "Deviance: #": "deviance",
    "LLR p-value: #": "p_chi2",
    r"(?:AIC|BIC|Omnibus|Prob\(\w+\)|Jarque-Bera \(JB\)|Skew|Kurtosis|Scale"
    r"|Pseudo R-squ\.(?: \(CS\))?|LL-Null|Pearson chi2|No\. Iterations): #": ("other"),
    r"Cond(?:\.|ition) No\.:? #": "other",
}
_COEFFICIENTS = {
    r"coef|Coef\.": "b",
    r"std err|Std\.Err\.": "se",
    "[tz]": "t",
    r"P>\|[tz]\|": "p",
    r"\[[\d.]+ [\d.]+\]|\[[\d.]+% Conf\. Int\.\]": "lower upper",
}
_SEQUENTIAL = {"df sum_sq mean_sq": "df SS MS", "F": "F", r"PR\(>F\)": "p_F"}
_ADJUSTED = {"sum_sq df": "adj_SS df", "F": "adj_F", r"PR\(>F\)": "adj_p"}
_NESTED = {r"df_resid ssr df_diff ss_diff F Pr\(>F\)": "df_error SSE df_test SS_test F_test p_test"}
_PREDICTION = {
    "mean mean_se": "echo fit se_mean",
    "mean_ci_lower mean_ci_upper": "mean_lower mean_upper",
    "obs_ci_lower obs_ci_upper": "new_lower new_upper",
}

READERS = [
    Reader(
        "statsmodels",
        clues="coef std|sum_sq|df_resid|Dep. Var|Std.Err.|mean_se",
        signature=r"coef std err|Std\.Err\. t P>\|t\| \[0|sum_sq"
        r"|df_resid ssr|mean_se|Dep\. Variable:",
        parts=[
            Table("[Ss]td", _COEFFICIENTS),
            Table("mean_sq", _SEQUENTIAL, ERROR),
            Table("sum_sq", _ADJUSTED, ERROR),
            Comparison("df_resid", _NESTED, first=0),
            Table("mean_se", _PREDICTION, term=""),
            Labelled(_SUMMARY),
        ],
        titles=r"[\w ]+ Regression Results|Results: Ordinary least squares",
        notes=r"Notes:|Warnings:|\[\d\] (?:Standard Errors|The condition|The smallest|R² is) .+"
        "|strong multicollinearity .+|errors is correctly specified.",
        opening=r".+ Regression Results|Results:|Dep\. Variable|df sum_sq|sum_sq df|df_resid",
        response=_RESPONSE,
        unsupported={
            "^Model: Logit|Family: Binomial": "is a logistic regression",
            "^Model: WLS": "is weighted",
            "^Model: (?!OLS)": "is not an ordinary regression",
            "Covariance Type: (?!nonrobust)|std err z": "has robust standard errors",
        },
        kinds={
            "Covariance Type: (?!nonrobust)|Link Function: (?![Ll]og(it)?\\b)": "",
            "^Model: Logit|Family: Binomial": "binomial",
            "^Model: Poisson|Family: Poisson": "poisson",
        },
    )
]
