"""Runs revisions on the connection that `service.schema` hands over."""

from typing import Any, Literal

from alembic import context

from service.base.database import Frozen, Instant, PlainText


def _render(kind: str, item: Any, autogen_context: Any) -> str | Literal[False]:
    """Revisions must not import the application, which will change under them."""
    plain: dict[type, str] = {Instant: "sa.DateTime()", Frozen: "sa.JSON()", PlainText: "sa.Text()"}
    return plain.get(type(item), False)


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=context.config.attributes.get("tables"),
    render_as_batch=True,
    render_item=_render,
)
with context.begin_transaction():
    context.run_migrations()
