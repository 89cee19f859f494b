"""`anuvad serve`: two translation protocols and the workbench. It needs the extra `serve`."""
