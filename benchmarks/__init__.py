"""Run each module from the repository root, as in `python -m benchmarks.speed`."""
