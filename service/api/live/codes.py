"""The error codes of held requests and webhooks, each with its status and meaning."""

LIVE_CODES = {
    "no_such_webhook": (404, "The webhook does not exist, or is not yours."),
    "too_many_webhooks": (409, "You have as many webhooks as one account may."),
    "webhook_off": (409, "The webhook is switched off."),
    "bad_webhook_url": (422, "The URL is not one that Seapost can post to."),
    "private_webhook_url": (422, "The URL names a private address that this server does not allow."),
    "too_many_pings": (429, "The hour's test pings are used up; see `Retry-After`."),
    "too_many_waiting": (429, "No more requests can be held; see `Retry-After`."),
}
