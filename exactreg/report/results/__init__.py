"""What each kind of result says, as a neutral document: one module for each."""
