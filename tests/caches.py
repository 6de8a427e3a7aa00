"""What the apps of one test process share, so that each test has a new app and does not pay for it.

Only results of pure work are shared: compiled routes, templates and statements, and pictures. No state is.
"""

import hashlib
from copy import copy

from jinja2 import BytecodeCache
from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule

from service.pictures.renderer import Renderer


class CachedRule(Rule):
    """A route that is compiled once. Compiling routes is nine tenths of the cost of a new app."""

    _compiled = {}

    def compile(self):
        key = (self.rule, self.subdomain, self.host, self.merge_slashes, repr(self.defaults))
        if first := self._compiled.get(key):
            self._parts, self._trace, self._converters = first._parts, first._trace, first._converters
            self._build, self._build_unknown = first._build, first._build_unknown
        else:
            super().compile()
            self._compiled[key] = self


class TemplateCache(BytecodeCache):
    """Jinja itself checks that the source is still the same."""

    _compiled = {}

    def load_bytecode(self, bucket):
        bucket.bytecode_from_string(self._compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket):
        self._compiled[bucket.key] = bucket.bytecode_to_string()


class CachingRenderer(Renderer):
    """Draws each sheet once. Every picture is the real one, so a test may look at any."""

    def __init__(self):
        super().__init__()
        self._pictures = LRUCache(500)

    def run(self, work, job):
        key = (work, hashlib.sha256(repr(job).encode()).digest())
        if (picture := self._pictures.get(key)) is None:
            picture = self._pictures[key] = super().run(work, job)
        return copy(picture)


_dialects = {}
_statements = LRUCache(5000)


def share_statements(engine):
    """SQLAlchemy files each compiled statement under its dialect object, so the engines must share that too."""
    known = _dialects.get(engine.name)
    if known and known.server_version_info:  # a dialect is complete only once it has connected
        engine.dialect = known
    else:
        _dialects[engine.name] = engine.dialect
    engine.update_execution_options(compiled_cache=_statements)
