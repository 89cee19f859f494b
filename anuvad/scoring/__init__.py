"""Measure translations: against references, and by human ratings."""
