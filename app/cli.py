"""The ``centroid-lab`` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

COMMANDS = {
    "serve": "open the lessons in your browser (the default)",
    "cluster": "cluster a table without a browser",
    "export": "write a build that runs without a server",
    "workshop": "serve the lessons and rooms on the local network",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand. Bad input gives one message on stderr and exit code 2."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in (*COMMANDS, "-h", "--help"):
        words.insert(0, "serve")
    parser = argparse.ArgumentParser(prog="centroid-lab", description="Learn and teach clustering.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # import only this one, so that `cluster` starts without Panel
            command = import_module(f"centroid_lab.app.commands.{name}")
            command.add_arguments(subparser)
    arguments = parser.parse_args(words)
    try:
        command.run(arguments)
    except (ValueError, OSError) as error:
        print(f"centroid-lab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
