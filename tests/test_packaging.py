"""What a GM installs: the wheel, built offline from the sdist as an installer would build it."""

import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from gmconsole.storage.paths import bundled

ROOT = Path(__file__).parents[1]
SHIPPED = ("**/*.py", "**/*.toml", "**/*.mo", "**/*.tcss", "**/NOTICE", "web/static/*", "py.typed")
STRAYS = ("saves/.keep", "saves/a.toml.step-3.torn", "themes/.DS_Store", "gmconsole/__pycache__/fight.pyc")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The sdist, unpacked and then littered as a checkout gets."""
    folder = tmp_path_factory.mktemp("sdist")
    (sdist,) = SdistBuilder(str(ROOT)).build(directory=str(folder))
    with tarfile.open(sdist) as archive:
        files = {Path(member.name): archive.extractfile(member).read() for member in archive}
    (top,) = {path.parts[0] for path in files}
    for path, data in (files | {Path(top, stray): b"" for stray in STRAYS}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder / top


def unpacked_wheel(source, version, folder):
    (wheel,) = WheelBuilder(str(source)).build(directory=str(folder / "dist"), versions=[version])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def names_in(folder, *patterns):
    files = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix() for path in files}


def test_the_wheel_holds_all_that_is_needed_to_play_and_nothing_else(source, tmp_path):
    site = unpacked_wheel(source, "standard", tmp_path)
    package = names_in(ROOT / "gmconsole", *SHIPPED) - {"i18n/build_hook.py"}
    beside = {f"bundled/{name}" for name in names_in(ROOT, "saves/*.toml", "themes/*.toml")}
    assert names_in(site / "gmconsole", "**/*") == package | beside
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["gmconsole"]

    script = "from gmconsole.storage.paths import bundled; print(ascii(str(bundled('themes'))))"
    env = {**os.environ, "PYTHONPATH": str(site)}
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env, encoding="ascii")
    assert found.strip() == ascii(str(site / "gmconsole" / "bundled" / "themes"))


def test_an_editable_install_copies_nothing_that_could_go_stale(source, tmp_path):
    site = unpacked_wheel(source, "editable", tmp_path)
    assert sorted(path.suffix for path in site.iterdir()) == [".dist-info", ".pth"]
    assert bundled("saves").samefile(ROOT / "saves")
