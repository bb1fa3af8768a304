"""Model formulas as R reads them: text, then a tree, then terms, then design columns."""
