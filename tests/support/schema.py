"""Checks what the server sends and accepts against the schemas that it publishes."""

import json
from functools import cache

import jsonschema_rs

from takkart.protocol.schema import socket_schema


def closed(schema):
    """The same schema, but with no field allowed that it does not name.

    The published one allows them, since a later release may add fields.
    """
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    is_struct = schema.get("type") == "object" and "properties" in schema
    extra = {"additionalProperties": False} if is_struct else {}
    return {key: closed(part) for key, part in schema.items()} | extra


@cache
def validator(name):
    definitions = socket_schema()["$defs"]
    definitions = definitions if name == "ClientFrame" else closed(definitions)
    return jsonschema_rs.Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{name}"})


def fits(value, name):
    return validator(name).is_valid(value)


def check_frame(frame, name):
    assert fits(frame, name), f"this is no {name}: {frame}"


def response_checker(openapi):
    """Gives a check whose `path` is the route's, as the OpenAPI document writes it."""

    @cache
    def compiled(method, path, status, media_type):
        responses = openapi["paths"][path][method]["responses"]
        schema = responses[str(status)]["content"][media_type].get("schema")
        if not schema:
            return None
        whole = closed({"components": openapi["components"], **schema})
        return jsonschema_rs.Draft202012Validator(whole)

    def check(method, path, status, media_type, body):
        validator = compiled(method.lower(), path, status, media_type.partition(";")[0])
        if validator is not None:
            validator.validate(json.loads(body))

    return check
