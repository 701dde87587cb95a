"""Reads an assignment that was written for other tools, and adds it to a course."""
