"""The `gmconsole` command, run in this process."""

from click.testing import CliRunner

from gmconsole.cli import main


def gmconsole(*arguments, input=None, status=0, env=None, charset="utf-8"):
    result = CliRunner(charset).invoke(main, list(map(str, arguments)), input, env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result
