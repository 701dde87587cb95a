"""Small downloads and gradebooks in each LMS's format. All the people are invented."""

import csv
import io
import zipfile

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.course.roster import load_roster
from grader.gradebook.book import Gradebook
from grader.intake.unpack import unpack
from grader.lms.export import Clues
from grader.lms.recognise import read_download, read_gradebook
from grader.spreadsheet import Spreadsheet
from grader.workflows.plan import lms_zone, plan_source
from tests.courses import DEMO_ANSWERS, make_course, read_run, run, write

ALL = DEMO_ANSWERS  # 3 points of 3
CODE = "def largest(items):\n    return max(items)\n"  # 2 points
NUMBER = "third = 0.333\n"  # 1 point
PDF = b"%PDF-1.7"

VARIED_SPEC = """
    title: Doubling
    prompt: Double {{ n }}.
    variants: {n: {integers: [100, 100000]}}
    parts:
      - {name: twice, type: number, points: 1}
"""
VARIED = {"spec": VARIED_SPEC, "reference": "from grader import data\ntwice = 2 * data().n\n"}


def course_with(folder, assignment="", top="", roster=None, **demo):
    """`assignment` is further keys of the assignment, in YAML's flow style."""
    make_course(folder, **demo)
    config = f"{top}\nassignments:\n  homework: {{exercises: [demo], {assignment}}}\n"
    return write(folder, {"grader.yaml": config} | ({"roster.csv": roster} if roster else {}))


def zip_bytes(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def put(course, files, gradebook=None, name="export.zip"):
    """Write a download, zipped if its name says so, and return the arguments that name it."""
    if name.endswith(".zip"):
        (course / name).write_bytes(zip_bytes(files))
    else:
        write(course / name, {k: v.encode() if isinstance(v, str) else v for k, v in files.items()})
    if gradebook is None:
        return [name]
    content = gradebook.encode() if isinstance(gradebook, str) else gradebook
    (course / "grades.csv").write_bytes(content)
    return [name, "--gradebook", "grades.csv"]


def grade_export(course, files, gradebook=None, *options, name="export.zip", status=0):
    arguments = put(course, files, gradebook, name)
    return read_run(run("grade", *arguments, *options, cwd=course), course / "out", status)


def plan_of(course, files, gradebook=None, name="export.zip", format=""):
    """Read and match, without grading."""
    put(course, files, gradebook, name)
    assignment, roster = load_assignment(whole := load_course(course)), load_roster(course)
    sheet = read_gradebook(course / "grades.csv") if gradebook else None
    clues = Clues(assignment.parts, {seat.key for seat in sheet.seats} if sheet else ())
    export = read_download(course / name, assignment, roster, clues, format=format)
    with Gradebook(assignment) as book:
        return plan_source(book, Papers(assignment), export, sheet, lms_zone(whole))


def files_in(plan):
    return {id: unpack(one.attempts[-1].files).files for id, one in plan.candidates.items()}


def lines_in(plan):
    """The lines of the gradebook that each submission fills in."""
    return {id: [s.row.line for s in one.match.seats] for id, one in plan.candidates.items()}


def notices_in(plan):
    return {(notice.kind.name, notice.id) for notice in plan.notices}


def filled(template, *grades):
    """A gradebook whose cells marked `§` hold these grades; with none, as it was exported."""
    pieces = template.split("§")
    cells = [*(grades or [""] * (len(pieces) - 1)), ""]
    return "".join(piece + cell for piece, cell in zip(pieces, cells, strict=True))


def uploaded(done):
    return (done.out / "upload.csv").read_bytes()


def after_import(gradebook, upload):
    """The gradebook once an importer has taken every cell of the upload, even an empty one."""
    before, sent = Spreadsheet(gradebook), Spreadsheet(upload)
    key = sent.titles[sent.column("ID", "Username", "Email", "E-mail cím", "Email address") or 0]
    rows = {row[before.column(key)]: row for row in before.rows}
    changes = {
        rows[row[sent.column(key)]]: {
            before.column(t): row.cells[n] for n, t in enumerate(sent.titles) if t
        }
        for row in sent.rows
    }
    return before.edited(changes)


def imported(done):
    return after_import(done.out.parent / "grades.csv", done.out / "upload.csv")


def attention(done):
    rows = csv.DictReader((done.out / "attention.csv").read_text("utf-8-sig").splitlines())
    return {(row["kind"], row["id"]): row["detail"] for row in rows}


def returned(done):
    with zipfile.ZipFile(done.out / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
