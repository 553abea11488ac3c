"""Prints, as a JSON array, every Minecraft version for which mecha has a command tree."""

import json
from importlib.resources import files

names = (resource.name for resource in files("mecha.resources").iterdir())
print(json.dumps([name.removesuffix(".json").replace("_", ".") for name in names if name[0].isdigit()]))
