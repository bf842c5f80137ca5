"""The manual's pages, made from their Markdown so that they can be read with no network."""

from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from voice_game.assets import MANUAL
from voice_game.messages import ENGLISH, adults_language

_PARENTS = MANUAL / "parents"  # Each translation is a folder in here, named by its language's code.
_FIRST_PAGE = "first-evening.md"


def manual_routes() -> list[Route]:
    return [Route("/manual", _first_page), Route("/manual/{name:path}", _page)]


@cache
def _pages() -> dict[str, Path]:
    return {path.relative_to(MANUAL).as_posix(): path for path in MANUAL.rglob("*.md")}


def _first_page(request: Request) -> Response:
    translated = f"parents/{adults_language()}/{_FIRST_PAGE}"
    name = translated if translated in _pages() else f"parents/{_FIRST_PAGE}"
    return RedirectResponse(f"manual/{name}")


def _page(request: Request) -> Response:
    # The libraries are imported late, so that an evening's first sound does not wait for them.
    import jinja2

    if not (path := _pages().get(name := request.path_params["name"])):
        raise HTTPException(404)
    language = path.parent.name if path.parent.parent == _PARENTS else ENGLISH
    neighbours = sorted(path.parent.glob("*.md"), key=lambda p: (p.name != _FIRST_PAGE, _title(p)))
    template = (Path(__file__).parent / "templates" / "manual.html").read_text("utf-8")
    return HTMLResponse(
        jinja2.Template(template, autoescape=True).render(
            language=language,
            root="../" * (name.count("/") + 1),
            title=_title(path),
            current=path.name,
            contents={page.name: _title(page) for page in neighbours},
            body=_as_html(path),
        )
    )


def _title(path: Path) -> str:
    return next(line[2:] for line in path.read_text("utf-8").splitlines() if line.startswith("# "))


def _as_html(path: Path) -> str:
    from bs4 import BeautifulSoup
    from markdown_it import MarkdownIt
    from mdit_py_plugins.anchors import anchors_plugin

    markdown = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
    page = BeautifulSoup(markdown.render(path.read_text("utf-8")), "html.parser")
    for link in page.select("a[href]"):
        address = urlsplit(unquote(str(link["href"])))
        target = (path.parent / address.path).resolve() if address.path else path
        if not address.scheme and target not in _pages().values():
            link.unwrap()  # It leads to a file of the repository, which is not served.
    return str(page)
