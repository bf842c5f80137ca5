"""Gathers the licence texts that the installer must carry."""

import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from scripts.windows.runtime import CACHE, HERE, conda_packages, install_wheels

_TABLES = tomllib.loads((HERE / "licences.toml").read_text("utf-8"))
_COMMON = ("Apache-2.0", "GPL-2", "GPL-3", "LGPL-2", "LGPL-2.1", "LGPL-3", "MPL-2.0")
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.py$)", re.IGNORECASE)


def gather(site_packages: Path, folder: Path) -> None:
    notes = copy_from_wheels(site_packages, folder / "libraries")
    for name, package in (conda_packages("python") | conda_packages("licences")).items():
        if name != "libsqlite":  # It is in the public domain.
            shutil.copytree(package / "info" / "licenses", folder / "python" / name)
    for name, package in _TABLES["inside_wheels"].items():
        _copy(_debian_copyright(package), folder / "inside-wheels" / f"{name}.txt")
    with tempfile.TemporaryDirectory() as wheels:
        install_wheels(Path(wheels), "--no-deps", *_TABLES["from_other_wheels"])
        copy_from_wheels(Path(wheels), folder / "inside-wheels")
    for name, package in conda_packages("crates").items():
        _copy(package / "info/licenses/THIRDPARTY.yml", folder / "crates" / f"{name}.txt")
    list_crates(site_packages, folder / "crates")
    for name in _COMMON:
        _copy(Path("/usr/share/common-licenses", name), folder / "common" / f"{name}.txt")
    notice = (HERE / "notice.txt").read_text("utf-8") + "\n".join(notes)
    (folder / "README.txt").write_text(notice + "\n", "utf-8")


def copy_from_wheels(site_packages: Path, folder: Path) -> list[str]:
    """Returns a note on each library that brings no text."""
    notes = []
    for library in sorted(distributions(path=[str(site_packages)]), key=lambda each: each.name):
        texts = list(_texts_of(library))
        for name in texts:
            inner = re.sub(r".*\.dist-info/(licenses/)?", "", name)
            _copy(site_packages / name, folder / f"{library.name}-{library.version}" / inner)
        if not texts:
            if not (note := _TABLES["without_a_text"].get(library.name)):
                sys.exit(f"{library.name} brings no licence text; add it to licences.toml.")
            notes.append(f"{library.name} {library.version}: {note}")
    return notes


def list_crates(site_packages: Path, folder: Path) -> None:
    """Lists each Rust crate with its authors and terms, and exits if a text is missing."""
    texts = "".join(file.read_text("utf-8") for file in folder.glob("*.txt"))
    carried, lines = set(re.findall(r"- license: (.+)\n +text: (?!NOT FOUND)", texts)), set()
    for bill in site_packages.glob("*.dist-info/sboms/*.json"):
        for crate in json.loads(bill.read_bytes()).get("components", ()):
            if not crate.get("purl", "").startswith("pkg:cargo/"):
                continue
            terms = crate["licenses"][0]["expression"]
            for choice in terms.split(" AND "):
                if carried.isdisjoint(choice.strip("()").split(" OR ")):
                    sys.exit(f"The crate {crate['name']} needs the text of {choice}.")
            authors = crate.get("author") or f"the authors of {crate['name']}"
            lines.add(f"{crate['name']} {crate['version']}: {terms}. Copyright {authors}.\n")
    (folder / "README.txt").write_text("".join(sorted(lines)), "utf-8")


def _texts_of(library: Distribution) -> Iterator[str]:
    for file in library.files or ():
        if _LICENCE_FILE.search(str(file)) and Path(file.locate()).is_file():
            yield str(file)


def _debian_copyright(package: str) -> Path:
    """Takes the copyright file from a Debian package without installing it."""
    kept = CACHE / "debian" / package
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder:
            download = ["apt-get", "download", package]
            subprocess.run(download, cwd=folder, check=True, capture_output=True)
            (archive,) = Path(folder).glob("*.deb")
            files = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", archive])
        with tarfile.open(fileobj=io.BytesIO(files)) as tar:
            text = tar.extractfile(f"./usr/share/doc/{package}/copyright")
            assert text
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(text.read())
    return kept


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
