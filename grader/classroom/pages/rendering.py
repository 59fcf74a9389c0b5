"""Fill a template. Every value is escaped, and the page may load and run nothing but its own."""

import base64
import contextlib
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup

from grader.model.result import points_lost, with_news
from grader.model.storage import cache_folder, write_atomically
from grader.model.wording import counted, percent, points

_TEMPLATES = Path(__file__).with_name("templates")


class _Compiled(BytecodeCache):
    """A cache of compiled templates, which cost as much as filling in hundreds of pages.

    Unlike Jinja's own, it carries on when the disk is full or read-only.
    """

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            bucket.bytecode_from_string((cache_folder() / "pages" / bucket.key).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            write_atomically(cache_folder() / "pages" / bucket.key, bucket.bytecode_to_string())


def render(page: str, **values: object) -> str:
    return _template(page).render(values)


@cache
def _template(page: str) -> Template:
    """`page`.html, with base.css, `page`.css, and any `page`.js after search.js, inside it."""
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled(),
    )
    environment.filters.update(counted=counted, percent=percent, points=points, lost=points_lost)
    style, script = _read("base.css") + _read(f"{page}.css"), _read(f"{page}.js")
    script = script and _read("search.js") + script
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; "
        f"style-src {_allowing(style)}; script-src {_allowing(script)}"
    )
    environment.globals.update(style=Markup(style), script=Markup(script), policy=Markup(policy))
    environment.globals.update(with_news=with_news)
    return environment.get_template(f"{page}.html")


def _read(name: str) -> str:
    file = _TEMPLATES / name
    return file.read_text("utf-8") if file.exists() else ""


def _allowing(content: str) -> str:
    digest = base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
    return f"'sha256-{digest}'" if content else "'none'"
