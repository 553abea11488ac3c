"""Parses commands with mecha.

Standard input is {"version": str, "commands": [str]}. Standard output is
{"packFormat": [major, minor], "errors": {command: message}}.
"""

import json
import sys

from beet import DataPack
from mecha import DiagnosticError, Mecha


def main() -> None:
    request = json.load(sys.stdin)
    parser = Mecha(version=request["version"])
    errors = {}
    for command in request["commands"]:
        try:
            parser.parse(command + "\n")
        except DiagnosticError as error:
            errors[command] = str(error)
    pack_format = DataPack.pack_format_registry[request["version"]]
    if isinstance(pack_format, int):
        pack_format = (pack_format, 0)
    json.dump({"packFormat": pack_format, "errors": errors}, sys.stdout)


if __name__ == "__main__":
    main()
