"""Grades on a Dask cluster, through the same engine as a local run."""
