import icepool
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from rich.cells import cell_len

from gmconsole.analysis.summary.export import export
from gmconsole.analysis.summary.luck import mean_of
from gmconsole.analysis.summary.report import falls
from gmconsole.analysis.summary.tallies import summarise
from gmconsole.cli import main
from gmconsole.i18n import quote
from tests.support.table import Table


def duel(path=None):
    table = Table("pyramid", "add Ana side=party agility=2", "add Orc", "start Ana==20 Orc==1", path=path)
    table.do("attack Orc hit=6,6 def==1 dmg==11", "next", "attack Ana hit==1 def==9", "next Ana==20 Orc==1")
    return table.do("damage Ana 3", "undo", "attack Orc hit==9 def==1 dmg==99", "end")


def test_the_tally_counts_the_steps_in_force():
    fight = duel().fight
    ana, orc = summarise(fight.history.in_force, fight.state).tallies
    assert (ana.dealt, ana.taken, ana.hits, ana.misses, ana.fell) == (110, 0, 2, 0, None)
    assert (orc.dealt, orc.taken, orc.hits, orc.misses, orc.fell) == (0, 110, 0, 1, 2)
    assert orc.health[0] == 100 > orc.health[1] > orc.health[2] == 0
    assert (ana.luck, orc.luck) == (71, None)  # 12 on dice that average 7; totals say nothing of the dice.


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        ("1d6+1d4-1", icepool.d6 + icepool.d4),
        ("2d20kl1", icepool.d20.lowest(2)),
        ("3d6!", 3 @ icepool.d6.explode(depth=9)),
        ("3d4!kh2", icepool.d4.explode(depth=9).highest(3, 2)),
        ("1o3d10", icepool.d10.middle(3).explode(depth=5)),
        ("1o3d10h", icepool.d10.highest(3).explode(depth=12)),
    ],
)
def test_means_agree_with_icepool(dice, die):
    assert mean_of(dice) == pytest.approx(float(die.mean()), abs=1e-3)


@pytest.mark.parametrize(
    "name",
    ["*a* _b_", "<b>x</b>", "a|b", "[x](y)", "`c`", "# h", "1. x", "- y", "&amp;", "~~s~~", "a\\", "> q"],
)
def test_names_stay_text_in_markdown(name):
    fight = Table("ryf", f"add {quote(name)}", "start").fight
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(export(fight.game, fight.history))
    texts = [
        "".join(it.content for it in token.children if it.type == "text")
        for token in tokens
        if token.children
    ]
    assert {name, f"{name} joins · foes", f"{name} acts"} <= set(texts)


def test_wide_names_line_up():
    fight = Table("ryf", "add 龍王", "add Ana").fight
    rows = [line for line in export(fight.game, fight.history, "text").splitlines() if "unhurt" in line]
    assert len(rows) == 2 and cell_len(rows[0]) == cell_len(rows[1])


def test_the_command_tells_the_story_round_by_round(tmp_path):
    duel(path := tmp_path / "duel.toml").fight.close()
    page = CliRunner().invoke(main, ["export", str(path)]).stdout
    assert page.index("Round 2: Orc") < page.index("## Round 1") < page.index("## Round 2")
    page = CliRunner().invoke(main, ["export", str(path), "--format", "text", "--players"]).stdout
    assert "Orc is dead" in page and "110" not in page and "#" not in page


def test_a_mob_is_listed_after_the_rest_of_its_side():
    fight = Table("pyramid", "add rat x2 mob", "add Orc", "add Ana side=party").fight
    names = [it.name for it in summarise(fight.history.in_force, fight.state).tallies]
    assert names == ["Ana", "Orc", "rat 1", "rat 2"]


def test_a_mob_that_falls_together_is_listed_as_a_run():
    fight = Table("wrm", "add Ana side=party", "add rat x9 mob", "start first=party", "damage rat* 50").fight
    assert falls(summarise(fight.history.steps, fight.state)) == ["Round 1: rat 1–9"]
