"""The REST API. Views only translate: they read a request, call one use case, and shape its answer."""
