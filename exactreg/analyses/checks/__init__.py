"""The further checks of `diagnose --assumptions`. Each has a module, and `report` shows them."""
