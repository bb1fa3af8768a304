"""The data sets that come with exactreg."""

from typing import NamedTuple


class Dataset(NamedTuple):
    name: str
    description: str
    formula: str
    units: dict[str, str]
    source: str


_SETS = (
    Dataset(
        "hurricanes",
        "Hurricanes that struck the US in each decade: 190 is the 1900s, and 199 is incomplete",
        "hurricanes ~ decade",
        {"decade": "decade", "hurricanes": "hurricanes"},
        "USA Today, August 1995",
    ),
    Dataset(
        "anscombe",
        "Four invented pairs, y1 on x1 to y4 on x4, with nearly the same line and unlike plots",
        "y1 ~ x1",
        {},
        "F. J. Anscombe (1973), The American Statistician 27, 17-21; from R's datasets",
    ),
    Dataset(
        "longley",
        "US employment and six nearly collinear predictors, 1947 to 1962",
        "employed ~ deflator + gnp + unemployed + armed_forces + population + year",
        {
            "employed": "thousands",
            "gnp": "M$",
            "unemployed": "thousands",
            "armed_forces": "thousands",
            "population": "thousands",
            "year": "yr",
        },
        "J. W. Longley (1967), Journal of the American Statistical Association 62, 819-841; "
        "from statsmodels",
    ),
    Dataset(
        "galton",
        "Heights of 928 adult children and their parents' mean; women's are multiplied by 1.08",
        "child ~ parent",
        {"child": "in", "parent": "in"},
        "F. Galton (1886), Journal of the Anthropological Institute 15, 246-263; "
        "from the R package HistData",
    ),
    Dataset(
        "melanoma",
        "Melanoma deaths of white males per million people in 1950-1969, by mainland US state",
        "mortality ~ latitude",
        {"mortality": "deaths", "latitude": "deg", "longitude": "deg"},
        "Fisher and van Belle (1993); from the R package HSAUR3",
    ),
    Dataset(
        "plantgrowth",
        "A one-way experiment: dried weight of plants under a control and two treatments",
        "weight ~ group",
        {},
        "A. J. Dobson (1983), An Introduction to Statistical Modelling; from R's datasets",
    ),
    Dataset(
        "toothgrowth",
        "A two-way experiment: tooth cell length in guinea pigs, by dose and form of vitamin C",
        "len ~ supp * factor(dose)",
        {"dose": "mg/day"},
        "C. I. Bliss (1952), The Statistics of Bioassay; from R's datasets",
    ),
    Dataset(
        "beetles",
        "Beetles killed by five hours of carbon disulphide, by the log of its dose; "
        "for a binomial model",
        "cbind(killed, alive) ~ logdose",
        {},
        "C. I. Bliss (1935), Annals of Applied Biology 22, 134-167",
    ),
    Dataset(
        "stackloss",
        "Ammonia lost by a chemical plant on 21 successive days, of which four are known outliers",
        "loss ~ air + temperature + acid",
        {},
        "K. A. Brownlee (1965), Statistical Theory and Methodology; from R's datasets",
    ),
    Dataset(
        "orange",
        "Trunk circumference of five orange trees, each at seven ages",
        "circumference ~ age",
        {"circumference": "mm", "age": "day"},
        "N. R. Draper and H. Smith (1998), Applied Regression Analysis; from R's datasets",
    ),
)
BUNDLED = {dataset.name: dataset for dataset in _SETS}
