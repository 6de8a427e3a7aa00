"""HTTP answers that the API and the site both give."""

from flask import Response, request


def unless_unchanged(response: Response) -> Response:
    """304 in its place, if the caller already has this very answer."""
    response.add_etag()
    tag, _ = response.get_etag()
    if tag and request.if_none_match.contains_weak(tag):
        return Response(status=304, headers={"ETag": response.headers["ETag"]})
    return response


def svg_answer(svg: str) -> Response:
    response = Response(svg, mimetype="image/svg+xml")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
    return unless_unchanged(response)
