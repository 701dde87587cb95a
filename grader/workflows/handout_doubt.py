"""Work that was done on another handout than the one that it was graded against."""

from collections.abc import Collection
from dataclasses import replace

from grader.course.releases import load_former_names
from grader.course.roster import id_key
from grader.gradebook.book import Gradebook
from grader.results import StudentResult, Verdict


def with_handout_doubt(
    result: StudentResult, book: Gradebook, names: Collection[str]
) -> StudentResult:
    """A student can edit the manifest, so all it can do is ask for a person to look.

    `names` are the assignment's, its former ones included.
    """
    assignment = book.assignment
    if not result.manifest:
        return result
    doubted = [part.name for e in assignment.exercises if e.variants for part in e.parts]
    said = result.manifest.get("student", "")
    if result.manifest.get("assignment", assignment.name) not in names:
        doubt = f"its handout was made for another assignment than {assignment.name}"
        doubted += (name for name, part in result.parts.items() if part.verdict is Verdict.MISSING)
    elif doubted and said and not _is_called(result.variant_id, said, book):
        doubt = (
            f"its handout was made for {said}, "
            f"but it was graded with the numbers of {result.variant_id}"
        )
    else:
        return result
    return replace(result, doubt=doubt, doubted=doubted)


def _is_called(student: str, name: str, book: Gradebook) -> bool:
    if id_key(student) in (id_key(name), book.policy.key(name)):
        return True
    return load_former_names(book.assignment.root).students.get(id_key(student)) == id_key(name)
