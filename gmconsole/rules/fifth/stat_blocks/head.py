"""The head of a printed stat block, from its armour class to its challenge, taken apart by its labels.

Text from a PDF glues a label to its value and runs lines together, so the labels are looked for anywhere.
"""

import re

from gmconsole.i18n import _
from gmconsole.rules.fifth.stat_blocks.block import StatBlock
from gmconsole.rules.fifth.stat_blocks.sheet import modifier
from gmconsole.rules.fifth.stat_blocks.vocabulary import SCORES, any_of

_LABELS = {
    "ac": "Armou?r Class|AC(?![A-Z])",
    "hp": "Hit Points|HP",
    "speed": "Speed",
    "initiative": "Initiative",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "condition_immune": "Condition Immunit(?:ies|y)",
    "vulnerable": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "resist": "(?:Damage )?Resistances?",
    "immune": "(?:Damage )?Immunit(?:ies|y)",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages",
    "cr": "Challenge(?: Rating)?|CR",
    "proficiency": "Proficiency Bonus",
}
_ANY_LABEL = "|".join(f"(?P<{key}>{label.replace(' ', ' ?')})" for key, label in _LABELS.items())
# Within a line only a capital marks a label: "five other languages" holds none.
LABEL = re.compile(rf"(?<![A-Za-z])(?:{_ANY_LABEL}):? ?")
LABEL_IN_ANY_CASE = re.compile(rf"(?:{_ANY_LABEL}):? ?", re.IGNORECASE)
_SCORE_NAME = any_of(spelling for score in SCORES for spelling in (score.upper(), score.title()))
_TABLE_START = re.compile(r"\b(?:MOD SAVE|Mod Save|Ability Score|STR|Str|S ?tr)\b")
_IN_A_ROW = re.compile(r"\bSTR DEX CON INT WIS CHA((?: [0-9]{1,2}(?: ?\( ?[-+]? ?[0-9]{1,2} ?\))?){6})", re.I)
_ROW_SCORE = re.compile(r"([0-9]+)(?: ?\([^()]*\))?")
_ONE_SCORE = re.compile(
    rf"\b(?P<name>{_SCORE_NAME}):? ?(?P<score>[0-9]{{1,2}})(?![0-9])"
    r"(?: ?\(? ?(?P<modifier>[-+]? ?[0-9]{1,2})\)?(?: (?P<save>[-+]?[0-9]{1,2}))?)?"
)
_ONLY_MODIFIER = re.compile(rf"\b(?P<name>{any_of(SCORES).upper()}) (?P<modifier>[-+][0-9]{{1,2}})(?![0-9])")
_OTHER_GAME = re.compile(
    r"\bFort(?:itude)?:? [-+]?[0-9]|flat-footed|THAC0|\bMorale:? [0-9]|\bCMD [0-9]|\bML:? [0-9]"
)


def read_head(block: StatBlock, lines: list[str]) -> None:
    """Put the labelled values and the ability scores of these lines into `block`."""
    text = " ".join(_with_usual_label(line) for line in lines)
    if _OTHER_GAME.search(text):
        block.problem = for_another_game()
    labels = list(LABEL.finditer(text))
    ends = [*(label.start() for label in labels[1:]), len(text)]
    for label, end in zip(labels, ends, strict=False):
        key, value = str(label.lastgroup), text[label.end() : end]
        if key != "saves" and (table := _TABLE_START.search(value)):
            value = value[: table.start()]
        earlier = block.lines.get(key)
        block.lines[key] = f"{earlier}; {value.strip()}" if earlier else value.strip()
    _read_scores(block, text)


def for_another_game() -> str:
    return _("It is a stat block for another game, not for fifth edition.")


def _with_usual_label(line: str) -> str:
    """The lines "ARMOR CLASS 12" and "Hit points 7" begin with labels too."""
    found = LABEL_IN_ANY_CASE.match(line)
    if found is None or LABEL.match(line) or (line[0].islower() and not line[found.end() :][:1].isdigit()):
        return line
    label = found[0].upper() if len(found[0].strip(": ")) == 2 else found[0].title()
    return label + line[found.end() :]


def _read_scores(block: StatBlock, text: str) -> None:
    if row := _IN_A_ROW.search(text):
        block.lines |= dict(zip(SCORES, _ROW_SCORE.findall(row[1]), strict=False))
        return
    saves = []
    for found in _ONE_SCORE.finditer(text):
        score = found["name"].lower()
        if score in block.lines:
            continue
        block.lines[score] = found["score"]
        if found["modifier"] and int(found["modifier"].replace(" ", "")) != modifier(int(found["score"])):
            block.warnings.append(
                _("The modifier in “{words}” does not fit the score; the score is used.", words=found[0])
            )
        if found["save"] and f"-{found['save']}" != found["modifier"]:  # A minus sign is easily lost.
            saves.append(f"{score} {found['save']}")
    for found in _ONLY_MODIFIER.finditer(text):
        if (score := found["name"].lower()) not in block.lines:
            block.lines[score] = str(max(1, 10 + 2 * int(found["modifier"])))
            block.warnings.append(
                _("“{words}” gives no score, so it is made from the modifier.", words=found[0])
            )
    if saves:
        block.lines["saves"] = ", ".join([*saves, block.lines.get("saves", "")])
