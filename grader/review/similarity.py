"""The similarity report. It reads results, and writes nothing but its own findings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from grader.course.papers import Papers
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import now
from grader.gradebook.findings import findings, replace_findings
from grader.gradebook.standing import standing_of
from grader.gradebook.summaries import students_of
from grader.questions import question_for
from grader.review.borrowed import find_borrowings, is_unexplained
from grader.review.copies import CODE, PROSE, find_matches
from grader.spec import Exercise, Part, Text

PAIRS, BORROWED, _RUN = "pair", "borrowed", "run"

Record = dict[str, Any]


@dataclass(frozen=True)
class Run:
    students: int
    pairs: int
    borrowed: int
    unlikely: int  # of the borrowed, those that chance hardly explains
    made_at: str


def compare_class(book: Gradebook, papers: Papers) -> Run:
    """Replace the stored findings. Each keeps the texts that it compared."""
    assignment = book.assignment
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    wrong: dict[str, dict[str, str]] = {}
    variants: dict[str, str] = {}
    names = {}
    questions = {name: question_for(part) for name, part in assignment.parts.items()}
    for student in students_of(book):
        if counted := standing_of(book, student).counted:
            result, id = counted.entry.result, counted.result.id
            student = student if id in variants else id  # two sources may have used one id
            variants[student], names[student] = result.variant_id, result.name
            wrong[student] = {n: p.answer for n, p in result.parts.items() if is_unexplained(p)}
            for name in result.parts.keys() & questions.keys():
                part = result.parts[name]
                if text := questions[name].prose_in(part) or part.code:
                    texts[name][student] = text
    pairs = list(_pairs(book, texts, names))
    pairs.sort(key=lambda pair: (-pair["rare"], pair["students"]))
    borrowed = find_borrowings(papers, variants, wrong)
    unlikely = sum(one.unlikely for one in borrowed)
    run = Run(len(variants), len(pairs), len(borrowed), unlikely, now())
    found = [asdict(one) | {"name": names[one.student]} for one in borrowed]
    replace_findings(book, {_RUN: [asdict(run)], PAIRS: pairs, BORROWED: found})
    return run


def _pairs(
    book: Gradebook, texts: Mapping[str, Mapping[str, str]], names: Mapping[str, str]
) -> Iterator[Record]:
    exercises = book.assignment.exercises
    # A function may call on the starter of another part.
    starters = [question_for(part).starter for part in book.assignment.parts.values()]
    starters += (exercise.given for exercise in exercises)
    shared: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for exercise in exercises:
        for part in exercise.parts:
            answers, is_prose = texts.get(part.name, {}), not question_for(part).code_names
            given = _wordings(exercise, part) if is_prose else starters
            for match in find_matches(answers, given, PROSE if is_prose else CODE):
                own = [answers[student] for student in match.students]
                about = {"part": part.name, "is_prose": is_prose, "texts": own}
                shared[match.students].append(asdict(match) | about)
    for students, matches in shared.items():
        yield {
            "students": students,
            "names": [names[student] for student in students],
            "rare": sum(match["rare"] for match in matches),
            "matches": matches,
        }


def _wordings(exercise: Exercise, part: Part) -> list[str]:
    """The question in every language, which an answer may well repeat."""
    prompts: list[Text] = [exercise.prompt, part.prompt]
    return [t for p in prompts for t in ([p] if isinstance(p, str) else p.values())]


def last_run(book: Gradebook) -> Run | None:
    return next((Run(**record) for record in findings(book, _RUN)), None)
