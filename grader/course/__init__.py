"""Loads and checks grader.yaml, specs and references; draws cases and variants."""
