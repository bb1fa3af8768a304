# Writes clinic.csv and R's own answers, which the tests compare with.
#
#     cd tests/r && Rscript make_answers.R
#
# Needs R with jsonlite, car, sandwich, lmtest and emmeans. The tests themselves do not need R.
options(useFancyQuotes = FALSE, warn = -1)

# Invented data: unbalanced factors, missing values, zero weights and a dependent column.
set.seed(20)
n <- 48
clinic <- data.frame(
  group = sample(c("drug", "Exercise", "placebo"), n, TRUE, c(0.45, 0.3, 0.25)),
  sex = sample(c("f", "m"), n, TRUE),
  site = sample(c(2, 5, 10, 11, 12, 20, 21, 30), n, TRUE),
  age = sample(20:70, n, TRUE),
  dose = round(runif(n, 0.5, 9), 2),
  w = round(runif(n, 0.2, 3), 1)
)
clinic$months <- 12 * clinic$age + 6
clinic$w0 <- replace(clinic$w, c(4, 9), 0)
clinic$y <- round(with(clinic, 60 + age / 2 + 2 * dose + 8 * (group == "drug") + rnorm(n, 0, dose + 2)), 1)
clinic$y[7] <- NA
clinic$dose[c(12, 30)] <- NA
clinic$group[21] <- NA
write.csv(clinic, "clinic.csv", row.names = FALSE, quote = FALSE)

# A model is a list of: data, formula, and optionally weights, coding and reference.
read_data <- function(name) {
  path <- if (name == "clinic") "clinic.csv" else sprintf("../../exactreg/data/sets/%s.csv", name)
  data <- read.csv(path)
  for (column in names(data)[sapply(data, is.character)]) {
    values <- unique(na.omit(data[[column]]))
    data[[column]] <- factor(data[[column]], values[order(tolower(values), method = "radix")])
  }
  data
}

fit_model <- function(model) {
  data <- read_data(model$data)
  for (name in names(model$reference)) data[[name]] <- relevel(data[[name]], model$reference[[name]])
  coding <- if (identical(model$coding, "effect")) "contr.sum" else "contr.treatment"
  options(contrasts = c(coding, "contr.poly"))
  weights <- if (!is.null(model$weights)) str2lang(model$weights)
  eval(bquote(lm(.(as.formula(model$formula, environment())), data, weights = .(weights))))
}

model <- function(data, formula, ...) list(data = data, formula = formula, ...)

save_answers <- function(name, models, answer) {
  lines <- sapply(models, function(m) {
    jsonlite::toJSON(c(list(model = m), answer(fit_model(m), m)), auto_unbox = TRUE, digits = I(13), na = "null")
  })
  writeLines(c("[", paste(lines, collapse = ",\n"), "]"), paste0(name, ".json"))
}

for (script in list.files("answers", full.names = TRUE)) source(script)
