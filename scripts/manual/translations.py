"""Record that translated pages have caught up with their English.

    .venv/bin/python -m scripts.manual.translations docs/parents/fr/guide.md ...

The first line of a translation holds a digest of the English page that it was made from. A test
fails once the English no longer matches it.
"""

import argparse
import hashlib
from pathlib import Path

_MARK = "<!-- Digest of the English page: "


def original_of(translation: Path) -> Path:
    """README.fr.md comes from README.md, and fr/guide.md from the guide.md above its folder."""
    if len(translation.suffixes) > 1:
        return translation.with_suffix("").with_suffix(".md")
    return translation.resolve().parents[1] / translation.name


def _first_line(translation: Path) -> str:
    # Only the words count, so lines can be wrapped again or saved with Windows' endings.
    words = " ".join(original_of(translation).read_text("utf-8").split())
    return f"{_MARK}{hashlib.sha256(words.encode()).hexdigest()[:16]} -->\n"


def is_current(translation: Path) -> bool:
    return translation.exists() and translation.read_text("utf-8").startswith(
        _first_line(translation)
    )


def renew(translation: Path) -> None:
    text = translation.read_text("utf-8")
    body = text.partition("\n")[2] if text.startswith(_MARK) else text
    translation.write_text(_first_line(translation) + body, "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "pages", nargs="+", type=Path, help="the translations that you have updated"
    )
    pages = parser.parse_args().pages
    for page in pages:
        if not (page.is_file() and original_of(page).is_file()):
            parser.error(f"{page} is not the translation of an English page")
    for page in pages:
        renew(page)


if __name__ == "__main__":
    main()
