"""Explains a wrong number by the reference's own calculation, with one step of it changed."""
