"""All that runs beside student code.

The sandbox loads this package on its own, so it imports nothing else of the grader.
"""
