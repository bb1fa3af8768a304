"""One module for each output format. Each turns the same neutral document into its own text."""
