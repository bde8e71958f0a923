"""The frozen saves of every format, and the ways in which other programs save a file again."""

import codecs
import tomllib

import tomli_w

from tests.support.own_files import STORAGE_TESTS

SAVES = sorted(STORAGE_TESTS.glob("format-[0-9]/*.toml"))


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


def cut_to(frozen, now):
    """`now` without the keys that were added since `frozen` was printed."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        return {key: cut_to(frozen[key], value) for key, value in now.items() if key in frozen}
    if isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        return list(map(cut_to, frozen, now))
    return now


RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip().encode(),
    "comments": lambda text: ("# é\n" + text.replace("\n", " # [step.3.end]\n") + "# last").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "indented": lambda text: text.replace("\n", " \n\t").encode(),
    "another writer": lambda text: tomli_w.dumps(tomllib.loads(text)).encode(),
}
