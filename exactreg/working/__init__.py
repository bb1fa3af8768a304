"""The quantity graph, and the working that is got by walking it.

Each quantity is declared once, in `quantities`, with the formulas that lead to it and the slips
that people make in them. Worked steps, `solve`, `check`, the exercises and the precision lab all
evaluate those same formulas, each in its own arithmetic.
"""
