"""Reads numbers, arrays and nested data as people type them."""
