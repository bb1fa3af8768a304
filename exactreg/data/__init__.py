"""Reading tables as people save and type them, and the bundled data sets."""
