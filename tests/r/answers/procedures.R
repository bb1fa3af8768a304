suppressMessages({library(car); library(sandwich); library(lmtest); library(emmeans); library(splines)})

robust_vcov <- function(fit, m) {
  if (!is.null(m$cluster)) vcovCL(fit, cluster = read_data(m$data)[rownames(model.frame(fit)), m$cluster])
  else if (!is.null(m$robust)) vcovHC(fit, m$robust)
  else vcov(fit)
}
test_df <- function(fit, m) {
  if (is.null(m$cluster)) fit$df.residual
  else length(unique(read_data(m$data)[rownames(model.frame(fit)), m$cluster])) - 1
}
bare <- function(table) unname(as.matrix(table))

factorial <- list(
  list("clinic", "y ~ group * sex + dose"), list("clinic", "y ~ group * age", weights = "w"),
  list("clinic", "log(y) ~ group * sex * age"), list("melanoma", "mortality ~ ocean * latitude + longitude")
)
save_answers("anova", lapply(factorial, function(m) do.call(model, m)), function(fit, m) {
  rows <- c(attr(terms(fit), "term.labels"), "Residuals")
  tidy <- function(table) bare(table[rows, c("Df", "Sum Sq", "F value", "Pr(>F)")])
  list(
    sources = rows, type1 = tidy(anova(fit)), type2 = tidy(Anova(fit, type = 2)),
    wald2 = I(Anova(fit, type = 2, vcov. = vcovHC(fit, "HC3"))$F),
    type3 = tidy(Anova(fit_model(c(m, coding = "effect")), type = 3))
  )
})

save_answers("lack_of_fit", list(
  model("galton", "child ~ parent", cells = "child ~ factor(parent)"),
  model("clinic", "y ~ site + group", weights = "w", cells = "y ~ factor(site) * group")
), function(fit, m) {
  table <- anova(fit, fit_model(modifyList(m, list(formula = m$cells))))
  list(lack = unname(unlist(table[2, c("Df", "Sum of Sq", "F", "Pr(>F)")])), pure = c(table$Res.Df[2], table$RSS[2]))
})

two_way <- "y ~ group * sex + age + dose"
save_answers("hypotheses", list(
  model("clinic", two_way, hypotheses = I("age = 1")),
  model("clinic", two_way, hypotheses = I("2*age - dose = 3")),
  model("clinic", two_way, hypotheses = c("groupExercise = groupplacebo", "groupplacebo:sexm = 2", "(Intercept) = 60")),
  model("clinic", two_way, weights = "w", robust = "HC2", hypotheses = c("age = dose", "sexm = 1")),
  model("clinic", two_way, cluster = "site", hypotheses = c("age = dose", "sexm = 1")),
  model("longley", "employed ~ gnp + unemployed + year", hypotheses = c("gnp = 0", "unemployed + 0.001*year = 0"))
), function(fit, m) {
  f <- linearHypothesis(fit, as.character(m$hypotheses), vcov. = robust_vcov(fit, m))$F[2]
  df <- c(length(m$hypotheses), test_df(fit, m))
  list(f = f, df = df, p = pf(f, df[1], df[2], lower.tail = FALSE))
})

save_answers("nested", list(
  model("clinic", two_way, against = "y ~ age + sex"),
  model("clinic", two_way, robust = "HC1", against = "y ~ age + sex"),
  model("clinic", "log(y) ~ log(age) + log(dose)", against = "log(y) ~ log(age * dose)"),
  model("toothgrowth", "len ~ supp * factor(dose)", against = "len ~ supp + dose")
), function(fit, m) {
  same_rows <- read_data(m$data)[rownames(model.frame(fit)), ]
  reduced <- lm(as.formula(m$against), same_rows)
  table <- if (is.null(m$robust)) anova(reduced, fit) else waldtest(reduced, fit, vcov = robust_vcov(fit, m))
  list(f = table$F[2], p = table$`Pr(>F)`[2], df = c(table$Df[2], table$Res.Df[2]), sse_reduced = deviance(reduced))
})

robust <- c(
  lapply(paste0("HC", 0:3), function(v) model("clinic", two_way, robust = v)),
  lapply(paste0("HC", 0:3), function(v) model("melanoma", "mortality ~ latitude", weights = "longitude", robust = v)),
  list(
    model("clinic", "y ~ group + age", cluster = "site"), model("clinic", "log(y) ~ age", weights = "w", cluster = "group"),
    model("galton", "child ~ parent", robust = "HC3"), model("toothgrowth", "len ~ supp", cluster = "dose")
  )
)
save_answers("robust", robust, function(fit, m) {
  if (!is.null(m$cluster)) fit <- update(fit, data = (d <- read_data(m$data))[!is.na(d[[m$cluster]]), ])
  v <- robust_vcov(fit, m)
  df <- test_df(fit, m)
  slopes <- coef(fit)[-1]
  list(
    table = bare(cbind(unclass(coeftest(fit, v, df)), coefci(fit, vcov. = v, df = df))),
    f = drop(slopes %*% solve(v[-1, -1], slopes)) / length(slopes)
  )
})

clinic_points <- list(group = c("placebo", "drug"), sex = c("m", "f"), age = c(30, 85), dose = c(2.5, 0.3), w = c(1, 2.5))
save_answers("predict", list(
  model("clinic", two_way, at = clinic_points[1:4]),
  model("clinic", "y ~ group + age", weights = "w", at = clinic_points[c(1, 3, 5)]),
  model("clinic", "log(y) ~ log(dose) * sex", at = clinic_points[c(2, 4)]),
  model("clinic", "y ~ poly(age, 3, raw = TRUE) * sex", at = clinic_points[2:3]),
  model("clinic", "y ~ bs(age, knots = c(35, 50))", at = clinic_points[3]),
  model("clinic", "y ~ bs(age, knots = 40, degree = 1) + group", at = clinic_points[c(1, 3)]),
  model("clinic", "y ~ cut(age, c(-Inf, 30, 50.5, Inf))", at = clinic_points[3]),
  model("clinic", "y ~ ns(age, knots = c(35, 50))", ours = "y ~ spline(age, c(35, 50), natural = TRUE)", at = clinic_points[3]),
  model("melanoma", "mortality ~ bs(latitude, knots = 40, degree = 2)", ours = "mortality ~ spline(latitude, 40, degree = 2)", at = list(latitude = c(33, 45))),
  model("toothgrowth", "len ~ supp * factor(dose)", at = list(supp = c("VC", "OJ"), dose = c(1, 0.5)))
), function(fit, m) {
  at <- as.data.frame(m$at)
  mean <- predict(fit, at, interval = "confidence", se.fit = TRUE)
  new <- predict(fit, at, interval = "prediction", weights = if (is.null(at$w)) 1 else at$w)
  list(rows = bare(cbind(mean$fit, mean$se.fit, new[, -1])), terms = names(coef(fit)), coef = unname(coef(fit)))
})

save_answers("cut", lapply(c(
  "y ~ cut(age, 3)", "y ~ cut(dose, c(0, 2.5, 5, 10), right = FALSE)",
  "y ~ cut(age, c(min(age), 45, 70), include.lowest = TRUE)", "y ~ cut(months, c(0, 500.25, 500.75, 600, 1000))"
), function(f) model("clinic", f)), function(fit, m) list(terms = names(coef(fit)), coef = unname(coef(fit))))

save_answers("diagnose", list(
  model("clinic", "y ~ group + age + dose"), model("clinic", "log(y) ~ age + sex", weights = "w"),
  model("longley", "employed ~ gnp + year")
), function(fit, m) {
  measures <- influence.measures(fit)$infmat
  e <- weighted.residuals(fit)
  bp <- if (is.null(m$weights)) unname(bptest(fit)$statistic) else nobs(fit) * summary(lm(e^2 ~ model.matrix(fit)))$r.squared
  list(
    rows = bare(cbind(as.integer(names(e)), fitted(fit), resid(fit), rstandard(fit), rstudent(fit), measures[, c("hat", "cook.d", "dffit")])),
    dfbeta = bare(dfbeta(fit)), dfbetas = bare(dfbetas(fit)), press = sum((e / (1 - hatvalues(fit)))^2),
    vif = unname(as.matrix(vif(fit))[, 1]), breusch_pagan = bp,
    p_breusch_pagan = pchisq(bp, fit$rank - 1, lower.tail = FALSE),
    durbin_watson = if (is.null(m$weights)) unname(dwtest(fit)$statistic) else durbinWatsonTest(e)
  )
})

save_answers("groups", list(
  model("plantgrowth", "weight ~ group", by = I("group")),
  model("clinic", "y ~ group * sex + log(dose)", by = I("group")),
  model("clinic", "y ~ group * age + sex", coding = "effect", by = c("group", "sex")),
  model("clinic", "y ~ group + age", robust = "HC3", by = I("group"))
), function(fit, m) {
  means <- suppressMessages(emmeans(fit, as.character(m$by), vcov. = robust_vcov(fit, m), data = read_data(m$data)[rownames(model.frame(fit)), ]))
  differences <- function(adjust) summary(pairs(means, adjust = adjust), infer = TRUE)
  limits <- c("p.value", "lower.CL", "upper.CL")
  list(
    means = bare(summary(means)[c("emmean", "SE", "lower.CL", "upper.CL")]),
    differences = bare(cbind(differences("none")[c("estimate", "SE", limits)], differences("bonferroni")[limits]))
  )
})

interval_test <- function(test) list(statistic = unname(test$statistic), p = test$p.value, interval = as.vector(test$conf.int))
save_answers("correlation", list(model("galton", "child ~ parent"), model("clinic", "y ~ dose", level = 0.9)), function(fit, m) {
  frame <- model.frame(fit)
  test <- cor.test(frame[[1]], frame[[2]], conf.level = if (is.null(m$level)) 0.95 else m$level)
  c(interval_test(test), p_greater = cor.test(frame[[1]], frame[[2]], "greater")$p.value)
})

save_answers("ttest", list(
  model("toothgrowth", "len ~ supp", null = 0), model("clinic", "y ~ sex", null = 2),
  model("clinic", "y ~ dose", paired = TRUE, null = 88), model("anscombe", "y1 ~ y2", paired = TRUE, null = 0)
), function(fit, m) {
  frame <- model.frame(fit)
  samples <- if (isTRUE(m$paired)) frame else rev(split(frame[[1]], frame[[2]]))
  test <- function(...) t.test(samples[[1]], samples[[2]], mu = m$null, paired = isTRUE(m$paired), var.equal = TRUE, ...)
  c(interval_test(test()), p_less = test(alternative = "less")$p.value)
})
