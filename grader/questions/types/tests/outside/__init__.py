"""The process in which pytest runs the author's tests. No student code ever runs here."""
