from datetime import timedelta

from flask import redirect, request
from flask.typing import ResponseReturnValue

from service.base.languages import language_named
from service.base.runtime import settings
from service.profile.preferences import set_language
from service.web.site.forms import own_page
from service.web.site.language import LANGUAGE_COOKIE
from service.web.site.pages import Pages
from service.web.site.visitor import visitor

pages = Pages("language", public=True)

_COOKIE_LASTS = timedelta(days=365)


@pages.post("/language")
def choose() -> ResponseReturnValue:
    language = language_named(request.form.get("language", ""))
    if user := visitor():
        set_language(user.id, language)
    response = redirect(own_page(request.form.get("then")) or "/", 303)
    is_secure = settings().url.startswith("https:")
    response.set_cookie(LANGUAGE_COOKIE, language, _COOKIE_LASTS, secure=is_secure, httponly=True, samesite="Lax")
    return response
