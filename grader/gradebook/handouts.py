"""Work that was done on another handout than the one that it was graded against."""

from collections.abc import Callable
from dataclasses import replace

from grader.course.roster import Roster, id_key
from grader.results import StudentResult, Verdict
from grader.spec import Assignment


def with_handout_doubt(
    result: StudentResult, assignment: Assignment, roster: Callable[[], Roster]
) -> StudentResult:
    """A student can edit the manifest, so all it can do is ask for a person to look."""
    if not result.manifest:
        return result
    doubted = [part.name for e in assignment.exercises if e.variants for part in e.parts]
    said = result.manifest.get("student", "")
    if result.manifest.get("assignment", assignment.name) != assignment.name:
        doubt = f"its handout was made for another assignment than {assignment.name}"
        doubted += (name for name, part in result.parts.items() if part.verdict is Verdict.MISSING)
    elif doubted and said and not _is_called(result.variant_id, said, roster):
        doubt = (
            f"its handout was made for {said}, "
            f"but it was graded with the numbers of {result.variant_id}"
        )
    else:
        return result
    return replace(result, doubt=doubt, doubted=doubted)


def _is_called(student: str, name: str, roster: Callable[[], Roster]) -> bool:
    if id_key(name) == id_key(student):
        return True
    return bool((found := roster().find(name)) and id_key(found.id) == id_key(student))
