"""The files that the manual shows are sound, and it lists all that a save can hold."""

import re
from pathlib import Path

import attrs
import click

from gmconsole.campaign import Campaign
from gmconsole.cli import main
from gmconsole.model import state, step
from gmconsole.model.events import TAGS
from gmconsole.storage.saves import read_save
from gmconsole.storage.settings import load_settings
from tests.support.own_files import put, put_library, put_settings, put_tables
from tests.support.table import Table


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def files_on(name):
    return re.findall(r"```toml\n(.*?)```", page(name), re.S)


def test_the_library_tables_and_settings_shown_work():
    library, tables, settings = files_on("content")
    put_library(library)
    put_tables(tables)
    put_settings(settings)
    table = Table("ryf", "add The Company", "add cave troll", "add duellist")
    assert [*table.fight.notices, *table.fight.entry_source.problems, *load_settings().problems] == []
    assert (table["Ana"]["agility"], table["cave troll"]["hp"], table["duellist"]["hp"]) == (5, 60, 22)
    table.do('use "Hurl boulder" Ana by=cave dmg==9 sv==20')
    assert (table["Ana"]["max_hp"] - table["Ana"]["hp"], table["cave troll"]["counters"]["boulders"]) == (
        4,
        2,
    )


def test_the_save_and_the_campaign_shown_open(tmp_path):
    assert len(read_save(put(tmp_path / "save.toml", *files_on("save-format"))).history.steps) == 2
    campaign = Campaign.open(put(tmp_path / "saga.toml", *files_on("campaigns")))
    assert [fight.role for fight in campaign.fights] == ["played", "current", "prepared"]


def test_the_save_format_lists_every_event_and_key():
    rows = re.findall(r"^\| `([-\w]+)` \|(.*?)\|", page("save-format"), re.M)
    listed = [(name, set(re.findall(r"\w+", keys))) for name, keys in rows]
    records = {"effect": state.Effect, "ability": state.Ability, "counter": state.Counter}
    for name, kind in (*TAGS.items(), *records.items(), ("scheduled", state.Scheduled)):
        assert (name, set(attrs.fields_dict(kind))) in listed
    for key in (*attrs.fields_dict(step.Step), *attrs.fields_dict(step.Entry)):
        assert f"`{key}`" in page("save-format")


def commands_in(group, before=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands_in(command, f"{name} ")
        else:
            yield f"{before}{name}", command


def test_the_scripting_page_lists_every_command_and_flag():
    rows = re.findall(r"^\| `(.*?)` \|", page("scripting"), re.M)
    for name, command in commands_in(main):
        row = next(row for row in rows if f"{row} ".startswith(f"{name} "))
        flags = {flag for it in command.params for flag in it.opts if flag.startswith("--")}
        assert set(re.findall(r"--[a-z-]+", row)) == flags - {"--lang", "--help"}, name
