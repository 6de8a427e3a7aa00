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
    """A route whose URL builder is compiled once. Compiling them is nine tenths of the cost of an app."""

    _builders = {}

    def _compile_builder(self, append_unknown=True):
        if self.defaults:  # they are compiled into the builder
            return super()._compile_builder(append_unknown)
        key = (tuple(self._trace), append_unknown)
        if key not in self._builders:
            self._builders[key] = super()._compile_builder(append_unknown)
        return self._builders[key]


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
