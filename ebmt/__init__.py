"""Example-based translation: the store, retrieval, repair and fragments."""
