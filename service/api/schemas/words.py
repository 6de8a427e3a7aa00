"""How a field is described in the OpenAPI document."""

from typing import Any


def about(description: str, **json_schema: Any) -> dict[str, Any]:
    return {"description": description, **json_schema}
