"""Checking a hand calculation as a good marker does: by following the writer's own numbers."""
