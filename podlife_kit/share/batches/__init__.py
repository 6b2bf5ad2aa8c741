"""How often does each bug occur? Checks many runs, here or on a Dask cluster, and gathers the results."""
