"""Which differences between two OpenAPI documents would break a client that was written for the older one.

`python -m tests.service.api.compatibility` makes today's document the released one.
"""

import json
import tempfile
from pathlib import Path

RELEASED = Path(__file__).parents[2] / "frozen" / "openapi.json"

METHODS = ("get", "post", "put", "patch", "delete")
UPPER_BOUNDS, LOWER_BOUNDS = ("maximum", "maxLength", "maxItems"), ("minimum", "minLength", "minItems")


def breaks(old, new):
    return sorted(set(Comparison(old, new).documents()))


class Comparison:
    """What a client sends must still be taken, and what it reads must still be what it expects."""

    def __init__(self, old, new):
        self.old, self.new = old, new
        self.compared = set()

    def documents(self):
        if self.old["security"] != self.new["security"]:
            yield "the way of signing in changed"
        for name in self.old["components"]["schemas"].keys() - self.new["components"]["schemas"].keys():
            yield f"the schema {name} is gone"
        for name in ("ErrorCode", "RefusalCode"):
            was, now = (
                set(each["components"]["schemas"].get(name, {}).get("enum", ())) for each in (self.old, self.new)
            )
            yield from (f"the code {code} is gone" for code in was - now)
        for path, item in self.old["paths"].items():
            for method in item.keys() & METHODS:
                if now := self.new["paths"].get(path, {}).get(method):
                    yield from self.operations(item[method], now, f"{method} {path}")
                else:
                    yield f"{method} {path} is gone"

    def operations(self, old, new, at):
        for key in ("operationId", "tags"):  # generated clients name their methods and modules by them
            if old[key] != new[key]:
                yield f"{at}: its {key} changed"
        yield from self.schemas(_parameters(old), _parameters(new), f"{at} parameters", sent=True)
        was, now = old.get("requestBody", {}), new.get("requestBody", {})
        if now.get("required") and not was.get("required"):
            yield f"{at}: it needs a body now"
        yield from self.contents(was, now, f"{at} body", sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                was, now = _resolved(answer, self.old), _resolved(new["responses"][status], self.new)
                yield from self.contents(was, now, f"{at} {status}", sent=False)
            else:
                yield f"{at}: the answer {status} is gone"

    def contents(self, old, new, at, sent):
        for media_type, content in old.get("content", {}).items():
            if media_type in new.get("content", {}):
                yield from self.schemas(content["schema"], new["content"][media_type]["schema"], at, sent)
            else:
                yield f"{at}: {media_type} is gone"

    def schemas(self, old, new, at, sent):
        if "$ref" in old and old["$ref"] == new.get("$ref"):
            at = old["$ref"].rpartition("/")[2]
            if (at, sent) in self.compared:
                return
            self.compared.add((at, sent))
        old, new = _resolved(old, self.old), _resolved(new, self.new)
        if _options(old) != [old] or _options(new) != [new]:
            yield from self.unions(old, new, at, sent)
            return
        for read in (_types, _values):
            given, taken = (read(old), read(new)) if sent else (read(new), read(old))
            if taken is not None and (given is None or given - taken):
                yield f"{at}: what it may be changed from {read(old)} to {read(new)}"
        if old.get("format") != new.get("format") or (sent and old.get("default") != new.get("default")):
            yield f"{at}: its format or default changed"
        if sent:
            yield from _tightenings(old, new, at)
        yield from self.members(old, new, at, sent)

    def members(self, old, new, at, sent):
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        for name in now - was if sent else was - now:
            yield f"{at}.{name} {'is required now' if sent else 'may be missing now'}"
        for name, schema in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schemas(schema, new["properties"][name], f"{at}.{name}", sent)
            else:
                yield f"{at}.{name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                inner = new.get(key)
                yield from self.schemas(old[key], inner if isinstance(inner, dict) else {}, f"{at}[]", sent)

    def unions(self, old, new, at, sent):
        was, now = ({each.get("$ref") or str(each.get("type")): each for each in _options(one)} for one in (old, new))
        if sent:
            yield from (f"{at} can no longer be {name}" for name in was.keys() - now.keys())
        elif "discriminator" not in old:  # those with one make room for later kinds
            yield from (f"{at} can now be {name}" for name in now.keys() - was.keys())
        for name in was.keys() & now.keys():
            yield from self.schemas(was[name], now[name], at, sent)


def _resolved(node, document):
    if "$ref" not in node:
        return node
    kind, name = node["$ref"].split("/")[-2:]
    return document["components"][kind].get(name, {})


def _parameters(operation):
    """As the schema of one object."""
    named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    required = [name for name, each in named.items() if each.get("required")]
    return {"properties": {name: each["schema"] for name, each in named.items()}, "required": required}


def _options(schema):
    return schema.get("oneOf") or schema.get("anyOf") or [schema]


def _types(schema):
    if "type" not in schema:
        return None
    types = {schema["type"]} if isinstance(schema["type"], str) else set(schema["type"])
    return types | {"integer"} if "number" in types else types


def _values(schema):
    return {schema["const"]} if "const" in schema else set(schema["enum"]) if "enum" in schema else None


def _tightenings(old, new, at):
    for keys, sign in ((UPPER_BOUNDS, 1), (LOWER_BOUNDS, -1)):
        for key in new.keys() & keys:
            if key not in old or sign * new[key] < sign * old[key]:
                yield f"{at}: its {key} is tighter"
    if new.get("pattern") not in (None, old.get("pattern")):
        yield f"{at}: its pattern changed"


def release():
    from service.app import create_app
    from service.base.settings import load_settings

    with tempfile.TemporaryDirectory() as home:
        document = create_app(load_settings({"SEAPOST_HOME": home})).test_client().get("/api/v1/openapi.json").json
    RELEASED.write_text(json.dumps(document, indent=1, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    release()
