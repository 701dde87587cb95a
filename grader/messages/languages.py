"""The catalogues: one .po file for each language but English."""

import gettext
import io
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

CATALOGUES = Path(__file__).with_name("catalogues")


def languages() -> list[str]:
    return sorted({path.stem for path in CATALOGUES.glob("*.[pm]o")})


@lru_cache(maxsize=64)
def translations(language: str) -> gettext.NullTranslations:
    """`hu-HU` falls back to `hu`, and a language with no catalogue to English."""
    code = language.lower().replace("-", "_")
    for candidate in (code, code.partition("_")[0]):
        if candidate in languages():
            return gettext.GNUTranslations(io.BytesIO(compiled(candidate)))
    return gettext.NullTranslations()


def compiled(language: str) -> bytes:
    """The students' wheel holds the catalogues ready compiled, which spares them Babel."""
    source = CATALOGUES / f"{language}.po"
    if not source.exists():
        return source.with_suffix(".mo").read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    stream = io.BytesIO()
    with source.open("rb") as file:
        catalogue = read_po(file)
    catalogue.creation_date = datetime(1980, 1, 1, tzinfo=UTC)  # or each minute has its own wheel
    write_mo(stream, catalogue)
    return stream.getvalue()
