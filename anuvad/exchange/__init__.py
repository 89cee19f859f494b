"""Files of examples: one module for each kind."""
