# Writes R's answers for the topics beyond plain least squares, and the public data behind them.
#
#     cd tests/r && Rscript make_course.R
#
# Needs jsonlite, MASS, quantreg, nlme, lme4, leaps and lmtest. The data are from R's datasets,
# MASS and lme4, whose help pages credit those who collected them.
suppressMessages({library(MASS); library(quantreg); library(nlme); library(lme4); library(leaps); library(lmtest)})
options(warn = -1)
dir.create("sets", showWarnings = FALSE)
sets <- list(
  cars = cars, mtcars = mtcars, swiss = swiss, warpbreaks = warpbreaks, chickwts = chickwts,
  infert = infert[c("case", "spontaneous", "induced", "age", "education")], trees = trees,
  insurance = transform(Insurance, Group = as.integer(Group), Age = as.integer(Age)),
  sleep = sleepstudy[-c(3, 14, 15, 60:66), ], dyestuff = Dyestuff, dyestuff2 = Dyestuff2, hills = hills,
  huron = data.frame(level = c(LakeHuron), year = 1875:1972), nile = data.frame(flow = c(Nile), year = 1871:1970),
  sprays = InsectSprays[-(1:3), ], zeros = transform(InsectSprays, count = count * (spray != "C"))
)
for (name in names(sets)) write.csv(sets[[name]], sprintf("sets/%s.csv", name), row.names = FALSE)
read <- function(name) {
  own <- sprintf("sets/%s.csv", name)
  read.csv(if (file.exists(own)) own else sprintf("../../exactreg/data/sets/%s.csv", name), stringsAsFactors = TRUE)
}

cases <- list()
# Each expected value stands under its path in the command's JSON. A list is gone through by *.
case <- function(command, data, formula, options, expected, tolerance = 1e-8) {
  options <- c(list(data = data, formula = formula), options)
  expected <- lapply(expected, function(own) if (length(own) > 1) I(unname(own)) else unname(own))
  cases[[length(cases) + 1]] <<- list(command = command, options = options, expected = expected, tolerance = tolerance)
}
each <- function(..., do) for (own in list(...)) do(own[[1]], own[[2]], as.formula(own[[2]]), read(own[[1]]), own[-(1:2)])
columns <- function(table, keys) setNames(lapply(seq_along(keys), function(j) table[, j]), paste0("coefficients.*.", keys))

tight <- glm.control(1e-15, 200)
each(
  list("beetles", "cbind(killed, alive) ~ logdose", "binomial"), list("mtcars", "am ~ wt + log(hp)", "binomial"),
  list("infert", "case ~ spontaneous + induced * education", "binomial"), list("toothgrowth", "supp ~ len + dose", "binomial"),
  list("warpbreaks", "breaks ~ wool * tension", "poisson"), list("sprays", "count ~ spray", "poisson"),
  list("insurance", "Claims ~ factor(District) + Group + Age + offset(log(Holders))", "poisson"),
  do = function(name, text, f, d, more) {
    family <- list(family = more[[1]])
    m <- glm(f, more[[1]], d, control = tight)
    m <- glm(f, more[[1]], d, control = tight, start = coef(m))
    case("fit", name, text, family, c(
      columns(cbind(coef(summary(m)), confint.default(m)), c("estimate", "se", "z", "p", "lower", "upper")),
      list(deviance = m$deviance, null_deviance = m$null.deviance, AIC = AIC(m), `ratios.*.estimate` = I(exp(coef(m))[-1]))
    ))
    table <- anova(glm(f, more[[1]], d, control = tight), test = "Chisq")[-1, ]
    case("anova", name, text, family, list(`rows.*.chi2` = I(table$Deviance), `rows.*.p` = I(table$Pr)))
    case("diagnose", name, text, family, list(
      `rows.*.pearson` = resid(m, "pearson"), `rows.*.deviance` = resid(m), `rows.*.leverage` = hatvalues(m), `rows.*.cooks_d` = cooks.distance(m)
    ), 1e-7)
    at <- d[1:2, all.vars(f[[3]]), drop = FALSE]
    link <- predict(m, at, se.fit = TRUE)
    case("predict", name, text, c(family, list(at = as.list(at))), list(
      `rows.*.fit` = predict(m, at, "response"), `rows.*.mean_lower` = m$family$linkinv(link$fit - qnorm(0.975) * link$se.fit)
    ))
  }
)
both <- anova(glm(am ~ wt, binomial, mtcars, control = tight), glm(am ~ wt + hp, binomial, mtcars, control = tight), test = "Chisq")
case("test", "mtcars", "am ~ wt + hp", list(family = "binomial", against = "am ~ wt"), list(chi2 = both$Deviance[2], p = both$Pr[2]))
# With separation, R's estimates run off, and its others come near their limits.
each(
  list("zeros", "count ~ spray", "poisson", 3), list("mtcars", "vs ~ factor(cyl) + wt", "binomial", 3),
  list("mtcars", "am ~ factor(gear) + mpg", "binomial", 1:3), list("mtcars", "I(wt > 3) ~ wt + hp", "binomial", 1:3),
  do = function(name, text, f, d, more) {
    m <- glm(f, more[[1]], d, control = glm.control(1e-11, 100))
    table <- coef(summary(m))
    table[more[[2]], ] <- NA
    case("fit", name, text, list(family = more[[1]]), c(columns(table, c("estimate", "se")), list(AIC = AIC(m))), 1e-5)
  }
)

plain <- list(list("stackloss", "loss ~ air + temperature + acid"), list("hills", "time ~ dist + climb"), list("trees", "Volume ~ log(Girth) + Height"), list("cars", "dist ~ speed"))
each_plain <- function(do, ...) do.call(each, c(plain, list(...), do = do))
each_plain(function(name, text, f, d, more) {
  m <- rlm(f, d, maxit = 5000, acc = 1e-14)
  case("fit", name, text, list(loss = "huber"), c(columns(coef(summary(m)), c("estimate", "se")), list(scale = m$s)))
  for (tau in c(0.5, 0.83)) case("fit", name, text, list(quantile = tau), list(`coefficients.*.estimate` = coef(rq(f, tau, d)), loss = rq(f, tau, d)$rho))
  m <- lm(f, d)
  if (length(coef(m)) > 2) case("fit", name, text, list(ridge = 0.05), list(`coefficients.*.estimate` = coef(lm.ridge(f, d, lambda = 0.05 * nrow(d)))))
  x <- model.matrix(m)[, -1, drop = FALSE]
  t <- coef(summary(m))[-1, 3]
  case("fit", name, text, list(), list(
    AIC = AIC(m), BIC = BIC(m), `coefficients.*.standardized` = c(NA, coef(m)[-1] * apply(x, 2, sd) / sd(m$model[[1]])),
    `coefficients.*.partial_r` = c(NA, t / sqrt(t^2 + m$df.residual))
  ))
  if (ncol(x) > 1) case("correlation", name, text, list(), list(`matrix.0` = cor(m$model[[1]], cbind(m$model[[1]], x))[1, ], `matrix.1.2` = cor(x)[1, 2]))
  at <- d[1:3, all.vars(f[[3]]), drop = FALSE]
  p <- predict(m, at, se.fit = TRUE)
  new <- sqrt(p$se.fit^2 + p$residual.scale^2)
  case("predict", name, text, list(at = as.list(at), simultaneous = "working-hotelling"), list(`rows.*.mean_upper` = p$fit + sqrt(m$rank * qf(0.95, m$rank, p$df)) * p$se.fit))
  case("predict", name, text, list(at = as.list(at), simultaneous = "scheffe"), list(`rows.*.new_lower` = p$fit - sqrt(3 * qf(0.95, 3, p$df)) * new))
  case("predict", name, text, list(at = as.list(at), simultaneous = "bonferroni"), list(`rows.*.new_upper` = p$fit + qt(1 - 0.05 / 6, p$df) * new))
  d$w <- 1 / fitted(spread <- lm(abs(resid(m)) ~ fitted(m)))^2
  if (all(fitted(spread) > 0)) case("fit", name, text, list(estimate_weights = TRUE), columns(coef(summary(lm(f, d, weights = w))), c("estimate", "se")))
})
m <- lm(dist ~ speed, cars, weights = 1 / speed)
case("fit", "cars", "dist ~ speed", list(weights = "1/speed"), list(AIC = AIC(m), BIC = BIC(m)))

each(list("cars", "dist ~ speed", 50), list("melanoma", "mortality ~ latitude", 200), list("trees", "Volume ~ Girth", 30), do = function(name, text, f, d, more) {
  m <- lm(f, d)
  at <- function(part) uniroot(function(x) predict(m, setNames(data.frame(x), all.vars(f)[2]), interval = "prediction")[part] - more[[1]], c(-500, 500), tol = 1e-13)$root
  ends <- sort(c(at(2), at(3)))
  case("predict", name, text, list(inverse = setNames(more, all.vars(f)[1])), list(`rows.0.x` = at(1), `rows.0.lower` = ends[1], `rows.0.upper` = ends[2]))
})

each_plain(function(name, text, f, d, more) {
  m <- lm(f, d, y = TRUE)
  e <- resid(m)
  likelihood <- function(lambda) boxcox(m, lambda, plotit = FALSE, eps = 1e-9)$y
  best <- optimize(likelihood, c(-6, 6), maximum = TRUE, tol = 1e-12)
  limit <- function(far) uniroot(function(own) likelihood(own) - best$objective + qchisq(0.95, 1) / 2, c(best$maximum, far), tol = 1e-12)$root
  group <- if (is.factor(m$model[[2]])) m$model[[2]] else round(fitted(m), 9) > median(round(fitted(m), 9))
  case("diagnose", name, text, list(assumptions = TRUE), list(
    durbin_watson_p = dwtest(m, exact = length(e) < 100, iterations = 500)$p.value, shapiro_wilk.W = shapiro.test(e)$statistic,
    shapiro_wilk.p = shapiro.test(e)$p.value, box_cox.lambda = best$maximum, box_cox.lower = limit(best$maximum - 9), box_cox.upper = limit(best$maximum + 9),
    brown_forsythe.F = anova(lm(abs(e - ave(e, group, FUN = median)) ~ group))$F[1]
  ), 2e-6)
}, list("nile", "flow ~ year"), list("hurricanes", "hurricanes ~ decade"), list("chickwts", "weight ~ feed"))

each(list("plantgrowth", "weight ~ group"), list("chickwts", "weight ~ feed"), list("warpbreaks", "breaks ~ tension"), do = function(name, text, f, d, more) {
  a <- aov(f, d)
  pairs <- TukeyHSD(a)[[1]]
  k <- nlevels(a$model[[2]])
  se <- (pairs[, "upr"] - pairs[, "diff"]) / qtukey(0.95, k, a$df.residual) * sqrt(2)
  q <- uniroot(function(q) ptukey(q, k, a$df.residual) - 0.95, c(1, 9), tol = 1e-13)$root # qtukey stops early
  case("groups", name, text, list(), list(
    `adjusted.0.differences.*.tukey.p` = pairs[, "p adj"], `adjusted.0.differences.*.tukey.lower` = pairs[, "diff"] - q * se / sqrt(2),
    `adjusted.0.differences.*.scheffe.upper` = pairs[, "diff"] + sqrt((k - 1) * qf(0.95, k - 1, a$df.residual)) * se
  ), 2e-3)
})

each(list("mtcars", "mpg ~ ."), list("swiss", "Fertility ~ ."), list("longley", "employed ~ ."), do = function(name, text, f, d, more) {
  best <- summary(regsubsets(f, d, nvmax = 20))
  case("select", name, text, list(), list(`models.*.SSE` = best$rss, `models.*.Cp` = best$cp, `models.*.adj_R2` = best$adjr2), 1e-7)
})
each(list("mtcars", "mpg ~ ."), list("swiss", "Fertility ~ ."), list("mtcars", "mpg ~ factor(cyl) * wt + hp * am + qsec"), do = function(name, text, f, d, more) {
  full <- do.call(lm, list(f, d))
  for (way in c("forward", "backward", "both")) {
    path <- step(if (way == "forward") update(full, . ~ 1) else full, formula(full), direction = way, trace = 0)
    case("select", name, text, list(stepwise = way), list(`path.*.step_AIC` = I(path$anova$AIC), `path.-1.AIC` = AIC(path)))
  }
})

each(list("huron", "level ~ year"), list("nile", "log(flow) ~ year"), list("longley", "employed ~ gnp + population"), do = function(name, text, f, d, more) {
  at <- function(rho) gls(f, d, corAR1(rho, fixed = TRUE))
  rho <- optimize(function(own) c(logLik(at(own))), c(-0.99, 0.99), maximum = TRUE, tol = 1e-12)$maximum
  case("fit", name, text, list(ar1 = TRUE), c(columns(coef(summary(at(rho))), c("estimate", "se", "t", "p")), list(rho = rho, s = at(rho)$sigma)), 2e-5)
  case("fit", name, text, list(ar1 = -0.3), columns(coef(summary(at(-0.3))), c("estimate", "se")))
})

each(
  list("sleep", "Reaction ~ Days + (1 | Subject)"), list("dyestuff", "Yield ~ 1 + (1 | Batch)"), list("dyestuff2", "Yield ~ (1 | Batch)"),
  list("orange", "log(circumference) ~ age + (1 | tree)"), list("mtcars", "mpg ~ wt + I(carb > 2) + (1 | carb)"), list("mtcars", "qsec ~ hp + wt + (1 | gear)"),
  do = function(name, text, f, d, more) {
    m <- lmer(f, d, control = lmerControl("bobyqa", optCtrl = list(rhobeg = 0.01, rhoend = 1e-12), check.conv.singular = "ignore"))
    bar <- findbars(f)[[1]]
    fixed <- if (is.call(nobars(f))) nobars(f) else update(f, . ~ 1)
    df <- summary(lme(fixed, d, as.formula(call("~", bar))))$tTable[, "DF"]
    case("fit", name, text, list(), c(lapply(columns(coef(summary(m)), c("estimate", "se")), I), list(
      `variances.*.variance` = as.data.frame(VarCorr(m))$vcov, `effects.*.effect` = ranef(m)[[1]][, 1], df = I(df)
    )), 2e-6)
  }
)

for (own in list(c(0.15, 3, 3, 77), c(0.02, 1, 4, 500), c(2, 2, 5, 9))) {
  df <- own[4] - own[3] - 1
  power <- pf(qf(0.95, own[2], df), own[2], df, own[1] * own[4], lower.tail = FALSE)
  cases[[length(cases) + 1]] <- list(command = "power", options = as.list(setNames(own, c("f2", "tested", "slopes", "n"))), expected = list(power = power), tolerance = 1e-8)
}

lines <- sapply(cases, jsonlite::toJSON, auto_unbox = TRUE, digits = I(12), na = "null")
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "course.json")
