"""An API client on Flask's test client."""

import contextvars

from service.api.document import ERROR_CODES


class Client:
    def __init__(self, app, token=None):
        self.app = app
        self.token = token

    def request(self, method, path, headers=None, **options):
        """In an empty context, as in a server's thread, so that it shares no database session with the test."""
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        url = path if path.startswith("/") else f"/api/v1/{path}"
        return contextvars.Context().run(self.app.test_client().open, url, method=method, headers=headers, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.request("POST", path, **options, **({} if json is None else {"json": json}))


class Seat(Client):
    """A client at one game."""

    def __init__(self, app, token, game_id):
        super().__init__(app, token)
        self.game_id = game_id
        self.path = f"games/{game_id}"

    def game(self):
        return self.get(self.path).json

    def play(self, commands, **options):
        body = {"commands" if isinstance(commands, str) else "actions": commands}
        return self.post(f"{self.path}/actions", body, **options)

    def events(self, after=0):
        page = self.get(f"{self.path}/events?after={after}").json
        return page["items"] + (self.events(page["next"]) if page["next"] else [])


def problem(response, status, code):
    """The body of an error, once it is seen to be a whole problem document."""
    body = response.json
    assert (response.status_code, body.get("code")) == (status, code), body
    assert response.mimetype == "application/problem+json"
    assert body["status"] == status and body["type"] and body["title"] and body["detail"]
    assert "game" in body or ERROR_CODES[code].status == status
    return body
