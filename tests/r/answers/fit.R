formulas <- c(
  "y ~ age", "y ~ 1", "y ~ age + dose", "y ~ group", "y ~ group * age", "y ~ age * group",
  "y ~ group * sex", "y ~ group:sex", "y ~ group:age", "y ~ sex + group:age", "y ~ group/age",
  "y ~ group + sex %in% group", "y ~ (group + sex)/age", "y ~ (age + dose + sex)^2",
  "y ~ (age + dose + sex)^3 - age:dose", "y ~ group * sex * age", "y ~ age:dose + dose + age + dose",
  "y ~ 0 + age", "y ~ group - 1", "y ~ -1 + age + group + sex", "y ~ 0 + group:sex",
  "y ~ 0 + age:group + sex", "y ~ 0 + age + 1", "y ~ age:sex + sex:group", "y ~ age:dose + age:sex",
  "y ~ group * sex - group", "y ~ age + I(age^2) + I(age**3)", "y ~ I(2*age + 1) + I(dose/0.50)",
  "y ~ I(1/dose) + I(age/100000)", "y ~ I((age - 45)^2) + I(-dose^2)", "y ~ factor(site)",
  "y ~ C(group) + age", "log(y) ~ age + group", "y ~ log(dose) * sex", "sqrt(y) ~ exp(dose/10)",
  "y ~ log10(age) + log(dose, 2)", "y ~ I(dose^0.5) + I(dose^-1)", "y ~ I(age > 40) + dose",
  "y ~ age + pmax(age - 40, 0) + abs(dose - 4)", "y ~ I(sex == \"m\")", "y ~ age + months + dose",
  "y ~ log(age) + log(dose) + log(age * dose)", "y/age ~ dose", "y ~ . - site - w - w0 - months"
)
fits <- c(
  lapply(formulas, function(f) model("clinic", f)),
  list(
    model("clinic", "age ~ I(w - mean(w)) + I(2^w)"),
    model("clinic", "y ~ age + group", weights = "w"),
    model("clinic", "y ~ age", weights = "w0"),
    model("clinic", "y ~ 0 + age + dose", weights = "w"),
    model("clinic", "y ~ dose", weights = "1/dose"),
    model("clinic", "y ~ group * sex + age", coding = "effect"),
    model("clinic", "y ~ 0 + group + sex", coding = "effect"),
    model("clinic", "y ~ group * age", reference = list(group = "placebo")),
    model("clinic", "y ~ group", coding = "effect", reference = list(group = "placebo")),
    model("hurricanes", "hurricanes ~ decade"),
    model("anscombe", "y1 ~ x1 + I(x1^2) + I(x1^3) + I(x1^4) + I(x1^5)"),
    model("longley", "employed ~ ."),
    model("galton", "child ~ parent"),
    model("melanoma", "mortality ~ latitude + ocean"),
    model("plantgrowth", "weight ~ group"),
    model("toothgrowth", "len ~ supp * factor(dose)")
  )
)

save_answers("fit", fits, function(fit, m) {
  s <- summary(fit)
  table <- matrix(NA, length(coef(fit)), 4)
  table[!is.na(coef(fit)), ] <- coef(s)
  printed <- capture.output(print(s))
  list(
    terms = I(names(coef(fit))), table = cbind(table, unname(confint(fit))),
    covariance = if (length(coef(fit)) <= 4) unname(vcov(fit)) else NA,
    n = nobs(fit), df_error = fit$df.residual, dropped = I(as.integer(fit$na.action)),
    s = s$sigma, r2 = s$r.squared, adj_r2 = s$adj.r.squared,
    f = if (is.null(s$fstatistic)) NA else unname(s$fstatistic[1]),
    printout = I(printed[grep("Residuals:", printed):length(printed)])
  )
})
