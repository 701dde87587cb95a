"""The server's routes."""

from importlib.util import find_spec

from starlette.applications import Starlette
from starlette.routing import BaseRoute, Mount

from grader.spec import Course


def course_app(course: Course) -> Starlette:
    routes: list[BaseRoute] = []
    if find_spec("grader.server.staff"):
        from grader.server.staff import staff_app

        routes.append(Mount("/staff", staff_app(course)))
    return Starlette(routes=routes)
