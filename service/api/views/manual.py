"""`/api/docs`: the OpenAPI document as a page on which each route can be tried. It needs no token."""

from importlib.resources import files

from flask import Blueprint, Response, make_response, render_template, send_from_directory

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_OF_SWAGGER = ("swagger-ui-bundle.js", "swagger-ui.css")

routes = Blueprint("api_docs", __name__, url_prefix="/api/docs")


@routes.get("", strict_slashes=False)
def page() -> Response:
    response = make_response(render_template("api/docs.html"))
    response.headers["Content-Security-Policy"] = _POLICY
    return response


@routes.get("/<name>")
def asset(name: str) -> Response:
    folder = files("flask_swagger_ui") / "dist" if name in _OF_SWAGGER else files("templates") / "api" / "static"
    return send_from_directory(str(folder), name)
