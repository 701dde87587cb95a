"""Holds an answer to its exercise's `forbid`."""

from grader.grading.used_code import UsedCode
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
    return any(path == name or path.startswith(f"{name}.") for name in names)


def enforce(forbid: Forbid, used: UsedCode, judgement: Judgement) -> Judgement:
    calls = tuple(name if "." in name else f"builtins.{name}" for name in forbid.calls)
    for use in sorted(used.uses, key=lambda use: (use.place, use.path)):
        module = use.path.partition(".")[0]
        outside = forbid.imports_except is not None and not _is_under(
            use.path, (*forbid.imports_except, *_ALWAYS_ALLOWED)
        )
        if _is_under(use.path, calls) or (
            module and (outside or _is_under(use.path, forbid.imports))
        ):
            name = shorten(use.path.removeprefix("builtins."), 80)
            reason = f"{use.place} uses `{name}`, which this exercise does not allow."
            return Judgement(0, reason, mistake=FORBIDDEN_CODE)
    for use in used.uses:
        if judgement.share and _is_under(use.path, _INDIRECT):
            reason = (
                f"{use.place} uses `{shorten(use.path.removeprefix('builtins.'), 80)}`, so a "
                "member of staff must check that the answer keeps to this exercise's rules."
            )
            return Judgement(0, reason, Verdict.REVIEW)
    return judgement
