"""Act on a form only once."""

import json
import re
from collections.abc import Callable

from flask import request

from service.base.database import transactional
from service.base.idempotency import claim
from service.web.site.visitor import member

_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]{0,300}")


def once(act: Callable[[], str]) -> str:
    """`act` returns the page to go to. The same form, sent again with the same `stamp()`, only leads there."""
    if "stamp" not in request.form:
        return transactional(act)()
    sent = json.dumps([request.path, sorted(pair for pair in request.form.lists() if pair[0] != "csrf_token")])
    return _act_or_repeat(member().id, sent, act)


@transactional
def _act_or_repeat(user_id: int, key: str, act: Callable[[], str]) -> str:
    kept, is_first = claim(user_id, key)
    if is_first:
        kept.headers = {"Location": act()}
    return str(kept.headers["Location"])


def own_page(path: str | None) -> str | None:
    """Never another site's, so that a form cannot be made to lead there."""
    return path if path and _OWN_PAGE.fullmatch(path) else None
