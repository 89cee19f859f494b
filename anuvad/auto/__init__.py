"""The default engine: rules, with examples and statistics where those know better."""
