"""For clients that do not poll: held requests and webhooks."""

from service.api.live.views import routes

__all__ = ["routes"]
