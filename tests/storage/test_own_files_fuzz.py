"""However a file of the GM's is mangled, the answer is its contents or a sentence: never a crash."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmconsole.campaign import Campaign
from gmconsole.fight import Fight
from gmconsole.i18n import Refusal, printable
from gmconsole.model.step import Entry
from gmconsole.rules import registry
from gmconsole.storage.importers.reading import read_path
from gmconsole.storage.library.library import Library
from gmconsole.storage.library.saving import save_to_library
from gmconsole.storage.settings import load_settings, remember, remember_game
from tests.support.own_files import frozen, put, put_library, put_settings, put_tables
from tests.support.storm import STRENGTH

RYF = registry.load("ryf")
ROSTER = 'Nombre;side;Físico;weapon;damage\nÍñigo;party;7,0;"spear,dagger";\nПётр;;5;;2d6\n'
SCRAPS = [
    *"\"'[]{}=,;.#\n\r\t \\-0\x00\x1bя",
    "[[combatant]]\n",
    "[[party]]\n",
    "name",
    "true",
    "1e99",
    "9" * 30,
]
VALUES = [
    "[]",
    "{}",
    '""',
    "[[1]]",
    "[{}]",
    "-1",
    "0",
    "nan",
    "1979-05-27",
    '"\\u001b"',
    '"@x"',
    '"none"',
    '","',
]

fuzz = settings(
    max_examples=40 * STRENGTH,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def mangled(draw, text):
    lines = text.split("\n")
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.integers(0, len(lines) - 1))
        line, cut = lines[place], draw(st.integers(0, len(lines[place])))
        ways = [
            line[:cut] + draw(st.sampled_from(SCRAPS)) + line[cut:],
            line.partition("=")[0] + "= " + draw(st.sampled_from(VALUES)),
            line[:cut],
            draw(st.sampled_from(lines)),
        ]
        lines[place] = draw(st.sampled_from(ways))
    return "\n".join(lines)


def check_sentences(problems, path):
    assert all(str(path) in problem and problem == printable(problem) for problem in problems)


@fuzz
@given(mangled(frozen("settings")) | mangled(frozen("settings", 2)))
def test_settings(text):
    path = put_settings(text)
    before = load_settings()
    check_sentences(before.problems, path)
    if remember(theme="dim") or remember_game("ryf", {"dice": "table"}):
        assert path.read_bytes() == text.encode()
    else:
        assert load_settings().options["ryf"]["dice"] == "table"
        assert (load_settings().theme, load_settings().keys) == ("dim", before.keys)


@fuzz
@given(mangled(frozen("library")) | mangled(frozen("library", 2)))
def test_library(text):
    path = put_library(text)
    before, fight = Library(RYF), Fight.new("ryf")
    check_sentences(before.problems, path)
    assert all(
        fight.execute(f'add it from="{entry.name}"').ok for entry in before.combatants if entry.name.isalpha()
    )
    try:
        save_to_library(RYF, [Entry("Íñigo", "party", {"mind": 3})])
    except Refusal:
        assert path.read_bytes() == text.encode()
    else:
        after = Library(RYF)
        assert all(entry in after.combatants for entry in before.combatants if entry.name != "Íñigo")


@fuzz
@given(mangled(frozen("tables")) | mangled(frozen("tables", 2)))
def test_house_tables(text):
    path = put_tables(text)
    fight = Fight.new("ryf", seed=1)
    check_sentences(fight.notices, path)
    assert all(fight.execute(line).ok for line in ("add duellist", "add Ana weapon=crossbow", "start"))


@fuzz
@given(
    text=mangled(ROSTER) | mangled(frozen("library")),
    page=st.sampled_from(["utf-8", "utf-16", "cp1251", "cp1252"]),
)
def test_rosters(tmp_path, text, page):
    path = put(tmp_path / "roster.csv", text.encode(page, "ignore"))
    library = put_library("")
    with suppress(Refusal):
        roster = read_path(path, RYF)
        save_to_library(RYF, roster.entries)
        assert Library(RYF).combatants == list(roster.entries), library.read_text(encoding="utf-8")


@fuzz
@given(mangled(frozen("campaign", 2)))
def test_campaigns(tmp_path, text):
    path = put(tmp_path / "campaign.toml", text)
    try:
        campaign = Campaign.open(path)
    except Refusal as refusal:
        check_sentences([str(refusal)], path)
        return
    before = [fight.file for fight in campaign.fights]
    if before:
        campaign.remove(campaign.fights[-1])
        assert [fight.file for fight in Campaign.open(path).fights] == before[:-1]
