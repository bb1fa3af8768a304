"""Equations with units and centres."""
