"""Reads an LMS's bulk download, and fills in its exported gradebook.

Each LMS is one module, listed in `recognise.systems`. The rest is what they share.
"""
