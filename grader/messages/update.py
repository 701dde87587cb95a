"""`make messages`: brings the catalogues up to date, and lists what is left to translate."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import read_po, write_po

from grader.messages.extract import extract, placeholders
from grader.messages.languages import CATALOGUES
from grader.messages.message import Id

PACKAGE = Path(__file__).parents[1]

_HEADER = """msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plural_forms}\\n"
"""


def update(path: Path, ids: set[Id]) -> None:
    """Entries are sorted and name no source line, so that additions merge. The head is kept."""
    head = path.read_text("utf-8").partition("\n\n")[0].strip()
    if not head:
        forms = Catalog(locale=path.stem).plural_forms
        head = _HEADER.format(language=path.stem, plural_forms=forms).strip()
        path.write_text(head, "utf-8")
    old = _read(path)
    entries = _entries(old)
    new = Catalog(locale=old.locale)
    new.mime_headers = old.mime_headers
    for one in sorted(ids):
        key = (one.template, one.plural) if one.plural else one.template
        entry = entries.get(one) or Entry(key, context=one.context or None)
        entry.flags &= {"fuzzy"}
        new[key] = entry
    stream = io.BytesIO()
    write_po(stream, new, width=0, omit_header=True)
    path.write_text(f"{head}\n\n{stream.getvalue().decode().rstrip()}\n", "utf-8")


def faults(path: Path, ids: set[Id]) -> Iterator[str]:
    catalogue = _read(path)
    entries = _entries(catalogue)
    for one in sorted(ids | entries.keys()):
        if one not in ids:
            yield f"{path.name}: stale: {one.template}"
        elif fault := _fault(one, entries.get(one), catalogue.num_plurals):
            yield f"{path.name}: {fault}: {one.template}"


def _fault(one: Id, entry: Entry | None, plural_forms: int) -> str:
    if entry is None or not entry.string:
        return "missing"
    forms = [entry.string] if isinstance(entry.string, str) else entry.string
    if not all(forms) or len(forms) != (plural_forms if one.plural else 1):
        return "missing"
    if entry.fuzzy:
        return "fuzzy"
    wanted = placeholders(one.template) | placeholders(one.plural)
    return "other placeholders" if any(placeholders(form) != wanted for form in forms) else ""


def _read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _entries(catalogue: Catalog) -> dict[Id, Entry]:
    entries = {}
    for entry in catalogue:
        template, many = (entry.id, "") if isinstance(entry.id, str) else entry.id
        if template:
            entries[Id(template, many, entry.context or "")] = entry
    return entries


def main() -> int:
    ids, problems = extract(PACKAGE)
    if not problems:  # or the translations of a mistyped call would be dropped as stale
        for path in sorted(CATALOGUES.glob("*.po")):
            update(path, ids)
            problems += faults(path, ids)
    print("\n".join(problems) or f"All {len(ids)} messages are translated.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
