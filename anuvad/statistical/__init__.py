"""The statistical engine: `statmt`, with the parser and the lexicon in front of it."""
