"""`gmconsole run`: commands from standard input, with no screen."""

import json
import sys
from pathlib import Path

import click

from gmconsole.fight import Fight


@click.command("run")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--rules")
@click.option("--seed", type=int)
@click.option("--json", "as_json", is_flag=True)
@click.option("--keep-going", is_flag=True)
def run_command(file: Path | None, rules: str, seed: int | None, as_json: bool, keep_going: bool) -> None:
    with Fight.open(file) if file and file.exists() else Fight.new(rules, path=file, seed=seed) as fight:
        for line in map(str.strip, sys.stdin):
            if not line or line.startswith("#"):
                continue
            outcome = fight.execute(line)
            if as_json:
                answer = {"command": line, "ok": outcome.ok, "error": outcome.error, "log": outcome.log}
                extras = {key: value for key in ("result", "odds") if (value := getattr(outcome, key))}
                click.echo(json.dumps({**answer, **extras, "state": fight.snapshot()}))
            else:
                click.echo("\n".join(outcome.log) if outcome.ok else outcome.error, err=not outcome.ok)
            if not outcome.ok and not keep_going:
                sys.exit(1)
