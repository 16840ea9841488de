"""The promises in an OpenAPI document: one for each operation, and one for each field.

Fields are named by their path, so the document's components may be renamed or rearranged. Errors
are left to the recorded refusals.
"""

from tests.releases.promises import promise

BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")


def describe(document):
    found = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            found |= _operation(f"{method.upper()} {path}", operation, document)
    return found


def _operation(name, operation, document):
    parameters = {f"{it['in']} {it['name']}": it for it in operation.get("parameters", ())}
    body = operation.get("requestBody", {})
    needs = [key for key, it in (parameters | {"body": body}).items() if it.get("required")]
    callers = [scheme for way in operation.get("security") or [{}] for scheme in way or [None]]
    has = [f"operation id {operation['operationId']}", *(f"caller {it}" for it in callers if it)]
    found = {name: promise(has, needs if None in callers else [*needs, "a token"])}

    for key, parameter in parameters.items():
        found |= _field(f"{name} {key}", [parameter["schema"]], document, _input)
    for media, content in body.get("content", {}).items():
        found |= _field(f"{name} body {media}", [content["schema"]], document, _input)
    for status, answer in operation["responses"].items():
        if status.startswith("2"):
            found[f"{name} {status}"] = promise()
            for media, content in answer.get("content", {}).items():
                found |= _field(f"{name} {status} {media}", [content["schema"]], document, _output)
    return found


def _field(name, schemas, document, promised):
    shapes = [shape for schema in schemas for shape in _shapes(schema, document)]
    children = {}
    for shape in shapes:
        inside = {f".{key}": schema for key, schema in shape.get("properties", {}).items()}
        inside |= {"[]": shape.get("items"), ".*": shape.get("additionalProperties")}
        for step, schema in inside.items():
            if isinstance(schema, dict):
                children.setdefault(step, []).append(schema)
    found = {name: promised(shapes)}
    for step, child in children.items():
        found |= _field(name + step, child, document, promised)
    # Each kind in a discriminated union makes promises of its own too.
    for shape in shapes:
        for kind, path in shape.get("discriminator", {}).get("mapping", {}).items():
            found |= _field(f"{name}({kind})", [{"$ref": path}], document, promised)
    return found


def _shapes(schema, document):
    """The alternatives that a schema allows, with no reference left at their top."""
    own = {key: it for key, it in schema.items() if key not in ("$ref", "allOf", "oneOf", "anyOf")}
    if "$ref" in schema:
        parts = [document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]]
    else:
        parts = [*schema.get("allOf", ()), *schema.get("oneOf", ()), *schema.get("anyOf", ())]
    shapes = [shape | own for part in parts for shape in _shapes(part, document)] or [own]
    return _in_common(shapes) if "discriminator" in schema else shapes


def _in_common(shapes):
    """A discriminated union has a field, or always has it, only if each of its kinds does."""
    fields = set.intersection(*(set(it["properties"]) for it in shapes))
    always = fields.intersection(*(it.get("required", ()) for it in shapes))
    return [
        it | {"properties": {name: it["properties"][name] for name in fields}, "required": always}
        for it in shapes
    ]


def _input(shapes):
    nullable = ["may be null"] if any(it.get("nullable") for it in shapes) else []
    needs = set.intersection(*(set(it.get("required", ())) for it in shapes))
    bounds = {bound: it[bound] for it in shapes for bound in BOUNDS if bound in it}
    return promise([*_values(shapes), *nullable], needs, bounds)


def _output(shapes):
    never_null = [] if any(it.get("nullable") for it in shapes) else ["never null"]
    always = [f"always has {name}" for it in shapes for name in it.get("required", ())]
    types = sorted({it["type"] for it in shapes if "type" in it})
    only = [f"only {' or '.join(types)}"] if types else []
    return promise([*_values(shapes), *only, *never_null, *always])


def _values(shapes):
    types = [f"type {it['type']}" for it in shapes if "type" in it]
    return types + [f"value {value}" for it in shapes for value in it.get("enum", ())]
