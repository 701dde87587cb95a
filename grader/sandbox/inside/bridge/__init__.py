"""The bridge between an author's tests and the student's code. Only `type: tests` loads it.

Both ends use `values`, `proxies` and `end`. The student's end is `student`.
"""
