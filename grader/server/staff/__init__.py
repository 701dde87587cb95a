"""The pages for staff: the class, the review queue, each student, and similar work."""

from grader.server.staff.app import staff_app

__all__ = ["staff_app"]
