"""JSON Schema for objects that come in kinds, told apart by their `type`."""

from collections.abc import Mapping
from typing import Any

JsonSchema = dict[str, Any]


def reference(name: str) -> JsonSchema:
    return {"$ref": f"#/components/schemas/{name}"}


def union(family: str, about: str, kinds: Mapping[str, JsonSchema], shared: JsonSchema) -> dict[str, JsonSchema]:
    """A component for each kind and one for the family. `shared` has the fields of every kind."""
    names = {kind: kind.title().replace("_", "") + family for kind in kinds}
    components = {names[kind]: _with_type(schema, shared, {"const": kind}) for kind, schema in kinds.items()}
    # Without this, a generated client would fail on the first kind that is newer than it is.
    later = {"description": "A kind that a later release adds."}
    components[f"Later{family}"] = _with_type(later, shared, {"not": {"enum": list(kinds)}})
    mapping = {kind: reference(name)["$ref"] for kind, name in names.items()}
    whole = {
        "description": about,
        "oneOf": list(map(reference, components)),
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }
    return {family: whole, **components}


def _with_type(schema: JsonSchema, shared: JsonSchema, constraint: JsonSchema) -> JsonSchema:
    return {
        **schema,
        "type": "object",
        "properties": {
            "type": {"type": "string", **constraint},
            **schema.get("properties", {}),
            **shared["properties"],
        },
        "required": ["type", *schema.get("required", ()), *shared.get("required", ())],
    }
