"""Holds an answer to its exercise's `forbid`."""

from grader.grading.used_code import Use, UsedCode
from grader.intake.places import Locate, Place
from grader.messages import Message
from grader.questions.base import Judgement
from grader.results import FORBIDDEN_CODE, Verdict
from grader.spec import Forbid
from grader.text import shorten

# Ways to reach a name without writing it, which no reading of the code can follow.
_INDIRECT = (
    *(f"builtins.{name}" for name in ("eval", "exec", "__import__", "getattr", "globals", "vars")),
    *("__builtins__", "importlib", "sys.modules", ".__dict__", ".__globals__", ".__getattribute__"),
    *("builtins.__lazy_import__", ".__builtins__", "concurrent.interpreters"),
    # An annotation is no use of a name, as it is not evaluated until one of these asks for it.
    *(".__annotations__", ".__annotate__", ".__dataclass_fields__", "dataclasses.fields"),
    *("annotationlib", "inspect", "typing.get_type_hints"),
)
_ALWAYS_ALLOWED = ("builtins", "__builtins__", "__future__", "typing")


def _is_under(path: str, names: tuple[str, ...]) -> bool:
    return path.startswith(names) and any(f"{path}.".startswith(f"{name}.") for name in names)


def _name(use: Use) -> str:
    return shorten(use.path.removeprefix("builtins."), 80)


def enforce(
    forbid: Forbid, used: UsedCode, judgement: Judgement, locate: Locate = Place
) -> Judgement:
    calls = tuple(name if "." in name else f"builtins.{name}" for name in forbid.calls)
    for use in sorted(used.uses, key=lambda use: (use.label, use.line, use.path)):
        module = use.path.partition(".")[0]
        outside = forbid.imports_except is not None and not _is_under(
            use.path, (*forbid.imports_except, *_ALWAYS_ALLOWED)
        )
        if _is_under(use.path, calls) or (
            module and (outside or _is_under(use.path, forbid.imports))
        ):
            reason = Message(
                "{place} uses `{name}`, which this exercise does not allow.",
                place=locate(use.label, use.line).words,
                name=_name(use),
            )
            return Judgement(0, reason, mistake=FORBIDDEN_CODE)
    for use in used.uses:
        if judgement.share and _is_under(use.path, _INDIRECT):
            reason = Message(
                "{place} uses `{name}`, so a member of staff must check that the answer keeps to "
                "this exercise's rules.",
                place=locate(use.label, use.line).words,
                name=_name(use),
            )
            return Judgement(0, reason, Verdict.REVIEW)
    return judgement
