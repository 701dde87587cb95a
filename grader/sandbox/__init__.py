"""Runs student code where it can neither see nor harm anything but its own work."""
