"""Statistical translation. Nothing here knows any language."""
