"""The command line: arguments, exit codes and JSON."""

from gmconsole.cli.app import main

__all__ = ["main"]
