"""The linguist's tools."""
