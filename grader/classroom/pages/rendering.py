"""Fill a template. Every value is escaped, and the page may load and run nothing but its own."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from grader.classroom.pages.wording import counted, percent, points

_TEMPLATES = Path(__file__).with_name("templates")


def render(page: str, **values: object) -> str:
    return _template(page).render(values)


@cache
def _template(page: str) -> Template:
    """`page`.html, with base.css, `page`.css and `page`.js inside it."""
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(counted=counted, percent=percent, points=points)
    style, script = _read("base.css") + _read(f"{page}.css"), _read(f"{page}.js")
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; "
        f"style-src {_allowing(style)}; script-src {_allowing(script)}"
    )
    environment.globals.update(style=Markup(style), script=Markup(script), policy=Markup(policy))
    return environment.get_template(f"{page}.html")


def _read(name: str) -> str:
    file = _TEMPLATES / name
    return file.read_text("utf-8") if file.exists() else ""


def _allowing(content: str) -> str:
    digest = base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
    return f"'sha256-{digest}'" if content else "'none'"
