"""After a crash: a report in a file, and a few calm sentences in place of a traceback."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from gmconsole import __version__
from gmconsole.i18n import Refusal, _
from gmconsole.storage.files import free_path, write_atomically
from gmconsole.storage.paths import data_folder


def report_crash(error: BaseException, save: Path | None) -> list[str]:
    """Write the report, and give the lines for the GM."""
    lines = [_("gmconsole has crashed, and is sorry.")]
    if save:
        lines.append(_("Every finished step is safe in {file}: open it again to play on.", file=save))
    report = f"gmconsole {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    report += "".join(traceback.format_exception(error))
    try:
        path = free_path(data_folder() / "crashes" / f"{datetime.now():%Y-%m-%d-%H%M%S}.txt")
        write_atomically(path, report)
    except Refusal:
        return [*lines, *report.splitlines()]
    return [*lines, _("The crash report is in {file}.", file=path)]
