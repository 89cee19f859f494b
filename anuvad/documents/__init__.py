"""Translate documents: one module for each format, over a shared model of marked-up text."""
