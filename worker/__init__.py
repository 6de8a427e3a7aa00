"""The Celery app, its schedule, and tasks that each call one use case."""
