"""Validates the JSON files of data packs against the vanilla-mcdoc release on PYTHONPATH.

Standard input is {path: text}. Standard output is {path: message}, for the invalid files.
"""

import json
import sys
from collections.abc import Iterator
from functools import cache

from pydantic import BaseModel, TypeAdapter, ValidationError
from vanilla_mcdoc.data import Advancement, Dialog, ItemModifier, Predicate, Tag
from vanilla_mcdoc.pack.Pack import Pack

SCHEMAS = {
    "pack.mcmeta": Pack,
    "advancement": Advancement,
    "dialog": Dialog,
    "item_modifier": ItemModifier,
    "predicate": Predicate,
    "tags": Tag[str],
}


@cache
def get_adapter(resource_type: str) -> TypeAdapter:
    """Raises KeyError for a `resource_type` that SCHEMAS lacks, so that no file is skipped."""
    return TypeAdapter(SCHEMAS[resource_type])


def find_unknown_keys(value: object) -> Iterator[str]:
    """Yields the keys that no schema declares. The models store them instead of rejecting them."""
    match value:
        case BaseModel():
            yield from value.model_extra or ()
            yield from find_unknown_keys(vars(value))
        case dict():
            yield from find_unknown_keys(list(value.values()))
        case list() | tuple():
            for element in value:
                yield from find_unknown_keys(element)


def validate_file(path: str, text: str) -> str | None:
    """Returns an error message, or None if `text` is valid for `path`."""
    resource_type = path.split("/")[2] if path.startswith("data/") else path
    try:
        model = get_adapter(resource_type).validate_json(text)
    except ValidationError as error:
        return str(error)
    unknown_keys = list(find_unknown_keys(model))
    return f"Unknown keys: {', '.join(unknown_keys)}" if unknown_keys else None


def main() -> None:
    files = json.load(sys.stdin)
    errors = {path: message for path, text in files.items() if (message := validate_file(path, text))}
    json.dump(errors, sys.stdout)


if __name__ == "__main__":
    main()
