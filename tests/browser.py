"""A visitor to the site, without a real browser."""

import re

from flask import g

from service.accounts.sign_ins import printed_link


class Browser:
    def __init__(self, app, user_id=None):
        self.client = app.test_client()
        if user_id:
            self.open("POST", printed_link(user_id))

    def open(self, method, url, **options):
        g.pop("csrf_token", None)  # the test's app context outlives its requests
        return self.client.open(re.sub(r"^https?://[^/]+", "", url), method=method, **options)

    def get(self, url, **options):
        return self.open("GET", url, **options)

    def submit(self, url, follow_redirects=True, **form):
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/signin").text)[1]
        return self.open("POST", url, data={"csrf_token": token, **form}, follow_redirects=follow_redirects)
