"""The text of docs/commands.md, from the verb tables and the limits that the console itself uses."""

from gmconsole.commands.common import common_verbs
from gmconsole.dice import limits as dice
from gmconsole.model import limits
from gmconsole.rules import registry
from gmconsole.rules.game_file.formula import MAX_FORMULA
from gmconsole.rules.game_file.loading import MAX_BYTES
from gmconsole.storage.campaigns import MAX_FIGHTS
from gmconsole.storage.files import MIB
from gmconsole.storage.importers.reading import MAX_IMPORT
from gmconsole.storage.importers.roster.workbook_checks import MAX_UNPACKED
from gmconsole.storage.saves.reader import MAX_SAVE
from gmconsole.web.broadcast import MAX_PAGES

GROUPS = {
    "Who is in the fight": "add party hazard remove out back enter hide reveal alias rename",
    "Turns and time": "init start next turn delay order end at remind cancel",
    "Health and effects": "damage heal kill rest effect clear",
    "Sheets, abilities and counters": "set weapon ability use invoke count give",
    "Dice and notes": "roll odds note title option",
    "Corrections": "undo redo amend",
}
# These take their keys from each game's sheet, tables or options.
GENERAL_USAGE = {
    "add": "add NAME [key=value…] [xN] [mob] [hidden] [out]",
    "set": "set WHO key=value…",
    "weapon": "weapon NAME from=WEAPON [key=value…]",
    "option": "option NAME=VALUE",
    "init": "init WHO TOTAL",
}
EXPLAINED_ABOVE = ("by", "mod", "force")
LIMITS = {
    "Characters in a command": limits.MAX_COMMAND,
    "Characters in a name": limits.MAX_NAME,
    "Combatants in a fight": limits.MAX_COMBATANTS,
    "Abilities of a combatant": limits.MAX_ABILITIES,
    "Counters of a combatant": limits.MAX_COUNTERS,
    "Scheduled commands": limits.MAX_SCHEDULED,
    "Days in a `wait` or a `rest`": limits.YEAR_IN_MINUTES // limits.DAY_IN_MINUTES,
    "Dice in a roll": dice.MAX_DICE,
    "Sides of a die": dice.MAX_SIDES,
    "Explosions in a roll": dice.MAX_EXPLOSIONS,
    "Repeats of a roll": dice.MAX_REPEATS,
    "Depth of brackets in a roll": dice.MAX_DEPTH,
    "Characters in a formula of a game file": MAX_FORMULA,
    "MiB in a game file": MAX_BYTES // MIB,
    "MiB in an import, a roster included": MAX_IMPORT // MIB,
    "MiB in a workbook once unpacked": MAX_UNPACKED // MIB,
    "MiB in a save": MAX_SAVE // MIB,
    "Fights in a campaign": MAX_FIGHTS,
    "Connections to the players' page": MAX_PAGES,
}


def verb_entry(verb, usage="", skipped=()):
    about = [f"{verb.summary}."]
    if verb.letter:
        about.append(f"Short for it: `{verb.letter}`.")
    if verb.rolls:
        about.append(f"Real dice: {', '.join(f'`{name}=`' for name in verb.rolls)}.")
    own = (key for key in verb.keys if key.summary and (key.key == "side" or not key.label))
    keys = [key for key in own if key.key not in (*skipped, *EXPLAINED_ABOVE)]
    return [
        f"- `{usage or verb.usage(most_keys=12)}`<br>",
        f"  {' '.join(about)}",
        *(f"  - `{key.key}={key.kind.hint}`: {key.summary}" for key in keys),
        *(f"  - `{flag.key}`: {flag.summary}" for flag in verb.flags if flag.key not in EXPLAINED_ABOVE),
    ]


def common_sections():
    """The verbs are made for one game, whose own keys are then left out."""
    game = registry.load("pyramid")
    of_that_game = [option.key for option in game.options]
    verbs = {verb.name: verb for verb in common_verbs(game, None)}
    for heading, names in GROUPS.items():
        yield from ("", f"## {heading}", "")
        for name in names.split():
            yield from verb_entry(verbs.pop(name), GENERAL_USAGE.get(name, ""), of_that_game)
    assert not verbs, f"These verbs are in no group: {list(verbs)}"


def game_section(game, page):
    yield from ("", f"## [{game.title}]({page})", "")
    for verb in game.verbs:
        yield from verb_entry(verb)
    for option in game.options:
        yield from (f"- `option {option.key}={option.kind.hint}`<br>", f"  {option.summary}.")


def commands(docs):
    lines = list(common_sections())
    for page in sorted((docs / "games").glob("*.md")):
        lines += game_section(registry.load(page.stem), f"games/{page.name}")
    lines += ["", "## Limits", "", "Past a limit, the console refuses at once and names it.", ""]
    lines += ["| what | at most |", "|---|--:|", *(f"| {what} | {most:,} |" for what, most in LIMITS.items())]
    return "\n".join(lines) + "\n"
