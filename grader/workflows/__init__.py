"""The whole jobs, each as one sequence that every front calls."""
