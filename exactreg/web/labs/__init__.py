"""The labs. Each is a function from where its controls stand to what the screen should show."""
