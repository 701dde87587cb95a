"""The files of one handout."""

from dataclasses import replace

from grader.course.late import assignment_terms
from grader.course.papers import Papers
from grader.course.roster import Student
from grader.errors import CourseError
from grader.handout.extract import public_course
from grader.handout.problem_sheet import problem_sheet
from grader.handout.public import PUBLIC_FILE, SHEET_FILE
from grader.handout.starter_files import Starters
from grader.intake.fingerprints import starter_fingerprint
from grader.spec import Course


def handout_files(course: Course, papers: Papers, student: Student) -> dict[str, bytes]:
    assignment = papers.assignment
    paper, language = papers.paper_for(student.id), student.language or assignment.language
    public = public_course(course, assignment, paper, student.id, language)
    has_names = not all(item.question.modules for item in paper)
    files = Starters(public, paper).files() if has_names else {}
    public = replace(
        public, starters={name: starter_fingerprint(one) for name, one in files.items()}
    )
    modules = {name: one for item in paper for name, one in item.judge.starter_files().items()}
    if clash := modules.keys() & files.keys():
        raise CourseError(f"The module {min(clash)} has the assignment's name. Rename one of them.")
    files |= modules
    files[SHEET_FILE] = problem_sheet(public, paper, assignment_terms(assignment).deadline)
    files[PUBLIC_FILE] = public.to_json()
    specs = {assignment.root / "exercises" / f"{e.id}.yaml" for e in assignment.exercises}
    for name, path in assignment.data_files.items():
        if name in files or path in specs:
            raise CourseError(f"exercises/{name} cannot be a data file of a handout. Rename it.")
        files[name] = path.read_bytes()
    return files
