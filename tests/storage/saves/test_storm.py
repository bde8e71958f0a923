"""A save with one value changed at random is refused or works: never a traceback, now or later."""

import re
from random import Random

import pytest
from click.testing import CliRunner

from gmconsole.cli import main
from tests.support.saves import SAVES, name_of
from tests.support.storm import seeds

VALUE = re.compile(r'[\w-]+ = ("[^"\n]*"|-?\d+|true|\[[^][{\n]*\])(, )?')
OTHERS = (
    '""',
    '"x"',
    '"@x"',
    '"{n} [/]"',
    "0",
    "-1",
    "7",
    "99999999999",
    "1.5",
    "true",
    "[]",
    "[1]",
    '["x"]',
    "{}",
)


def mutated(text, random):
    found = random.choice(list(VALUE.finditer(text)))
    if random.random() < 0.15:
        return text[: found.start()] + text[found.end() :], f"without {found[0]}"
    other = random.choice(OTHERS)
    return text[: found.start(1)] + other + text[found.end(1) :], f"{found[0]} -> {other}"


@pytest.mark.parametrize("save", SAVES, ids=name_of)
def test_an_edited_save_never_ends_in_a_traceback(save, tmp_path):
    text, path = save.read_text(encoding="utf-8"), tmp_path / "fight.toml"
    script = "".join(f"attack {letter}*\nnext\n" for letter in "abglo") + "undo\nundo\nnext\nadd grunt\nend\n"
    for seed in seeds(2):
        edited, change = mutated(text, Random(f"{name_of(save)}/{seed}"))
        path.write_text(edited, encoding="utf-8")
        for command in (
            ["show"],
            ["show", "--players"],
            ["export"],
            ["export", "--format", "recap"],
            ["run", "--json", "--keep-going"],
        ):
            result = CliRunner().invoke(main, [*command, str(path)], input=script)
            assert not isinstance(result.exception, Exception), f"{change}: {command}: {result.exception!r}"
