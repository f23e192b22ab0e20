"""Walks JSON Schemas, and lists the files that each is for."""

from jsonschema import Draft7Validator

from support import CASES, ROOT

_WEB = ROOT / "web"
_SCENES = ("systems/*/*.toml", "disputes/*.toml", "playground/*.toml", "front.toml", "five-games.toml")
FILES = {
    "scene": [*CASES, *(path for files in _SCENES for path in sorted(_WEB.glob(files)))],
    "lesson": sorted(_WEB.glob("course/*/*.toml")),
    "course": [_WEB / "course" / "course.toml"],
}


def parts(schema):
    """A schema, and each one inside it that can hold."""
    yield schema
    for word, inner in schema.items():
        if word in ("properties", "definitions"):
            inner = list(inner.values())
        elif word not in ("items", "then", "else", "additionalProperties", "allOf", "anyOf"):
            continue
        for part in inner if isinstance(inner, list) else [inner]:
            if isinstance(part, dict) and "not" not in part:
                yield from parts(part)


def applying(root, data, place):
    """The schemas that have a say about the value at a place."""
    found = list(_unfolded(root, root, data))
    for key in place:
        data = data[key]
        inner = [
            schema.get("items")
            if isinstance(key, int)
            else schema.get("properties", {}).get(key, schema.get("additionalProperties"))
            for schema in found
        ]
        found = [part for schema in inner if isinstance(schema, dict) for part in _unfolded(root, schema, data)]
    return found


def resolved(root, schema):
    return root["definitions"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _unfolded(root, schema, data):
    schema = resolved(root, schema)
    if "not" in schema:
        return
    yield schema
    inner = [*schema.get("allOf", []), *schema.get("anyOf", [])]
    if "if" in schema:
        inner.append(schema.get("then" if Draft7Validator(schema["if"]).is_valid(data) else "else", {}))
    for part in inner:
        yield from _unfolded(root, part, data)
