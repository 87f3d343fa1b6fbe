"""The HTML around the viewer: its script and style inline, under a policy that allows nothing else."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files

PAGE_START = (
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    '<meta name="generator" content="mgn view">\n'
)
"""How every page begins, by which `mgn view` knows a file that it may replace."""

_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def _assets(suffix: str) -> str:
    found = [one for one in (files("mgn.board") / "viewer").iterdir() if one.name.endswith(suffix)]
    return "\n".join(one.read_text("utf-8") for one in sorted(found, key=lambda one: one.name))


def _source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


@cache
def _head() -> str:
    # The modules become one, so their top-level names must differ, and none may run code while it loads.
    script, style = _MODULE_SYNTAX.sub("", _assets(".js")) + "\nmain();\n", _assets(".css")
    policy = (
        f"default-src 'none'; script-src {_source(script)}; style-src {_source(style)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    return (
        f'{PAGE_START}<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<style>{style}</style>\n<script type="module">{script}</script>\n'
    )


def opening(title: str) -> str:
    return (
        f"{_head()}<title>{escape(title)}</title>\n</head>\n<body>\n"
        "<noscript>This replay needs JavaScript.</noscript>\n"
    )


CLOSING = "</body>\n</html>\n"


def hosted_page() -> str:
    """The viewer with no game in it, for an editor to feed."""
    return opening("Board") + CLOSING
