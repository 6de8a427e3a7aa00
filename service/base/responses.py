"""HTTP answers that the API and the site both give."""

from collections.abc import Callable, Iterator

from flask import Response, current_app, request

from service.base.tokens import digest_of


def unless_unchanged(response: Response) -> Response:
    """304 in its place, if the caller already has this very answer."""
    response.add_etag()
    tag, _ = response.get_etag()
    if tag and request.if_none_match.contains_weak(tag):
        return Response(status=304, headers={"ETag": response.headers["ETag"]})
    return response


def made_unless_unchanged(sources: object, make: Callable[[], Response]) -> Response:
    """For an answer that is dear to make. `sources` is all that it depends on, so a 304 needs none to be made."""
    tag = digest_of(repr((request.path, sources)))
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else make()
    response.set_etag(tag)
    return response


def streamed_json(pieces: Iterator[str]) -> Response:
    """Each piece is made in a context of its own, so that a slow download holds no connection to the database."""
    app_context = current_app.app_context

    def next_piece() -> str | None:
        with app_context():
            return next(pieces, None)

    return Response(iter(next_piece, None), mimetype="application/json")


def svg_answer(svg: str) -> Response:
    response = Response(svg, mimetype="image/svg+xml")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
    return unless_unchanged(response)
