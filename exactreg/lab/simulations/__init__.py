"""Seeded simulations, each set beside its theory.

These work in floats, for speed: chance moves a simulated figure far more than rounding can.
"""
