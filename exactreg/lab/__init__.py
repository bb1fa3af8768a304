"""Experiments: what rounding costs, what other arithmetics lose, and what chance does."""
