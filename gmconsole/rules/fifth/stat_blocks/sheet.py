"""The figures at the head of a stat block, read as a sheet. No number is guessed."""

import re
from collections.abc import Mapping

from gmconsole.i18n import Refusal, _
from gmconsole.rules.fifth.stat_blocks.block import Feature
from gmconsole.rules.fifth.stat_blocks.vocabulary import (
    CONDITIONS,
    DAMAGE_TYPES,
    SCORES,
    SIZE,
    SKILLS,
    WEAPON_DAMAGE,
    any_of,
    pattern,
)
from gmconsole.rules.kit import Value

MAX_LINE = 500
_NUMBER_FIRST = re.compile(
    r"(?P<number>[0-9]{1,3},[0-9]{3}|[0-9]{1,6})(?![0-9]|\.[0-9]| ?d ?[0-9]| ?[-+x×/] ?\w) ?(?P<rest>.*)"
)
_HIT_DICE = pattern(r"[0-9]{1,3} d [0-9]{1,3}(?: [-+] [0-9]{1,4})?")
_KIND = pattern(
    rf"(?:(?P<size>{SIZE})(?: or {SIZE})?)? (?P<type>[^,(]*(?:\([^()]*\))?)[^,]*(?:, (?P<alignment>.*))?"
)
_BONUS = re.compile(r"(?P<name>[A-Za-z][A-Za-z _-]*?):? ?(?P<bonus>(?:[-+] ?)?[0-9]{1,2})(?![0-9])")
_SIGNED = re.compile(r"[-+]?[0-9]{1,2}(?![0-9])")
_CHALLENGE = re.compile(r"1/[248]|0?\.(?:125|25|5)|[0-9]{1,2}(?![0-9/.])")
_FRACTIONS = {".125": "1/8", ".25": "1/4", ".5": "1/2"}
_XP = pattern(r"XP (?P<after>[0-9][0-9,]*)|(?P<before>[0-9][0-9,]*) XP")
_DEFENCE = re.compile(rf"\b{any_of((*DAMAGE_TYPES, *CONDITIONS, 'exhaustion'))}\b")
_NONMAGICAL = pattern(r"(?:damage )?(?:from )?non-? magical(?: (?:attacks|weapons))?")
_FILLER = re.compile(r"\b(?:and|damage|none)\b|[ ,.—-]")
_DEFENCES = {
    "resist": ("resist", "Resistances"),
    "vulnerable": ("vulnerable", "Vulnerabilities"),
    "immune": ("immune", "Immunities"),
    "condition_immune": ("immune", "Condition Immunities"),
}
_NOTHING = ("", "-", "—", "none")


def modifier(score: int) -> int:
    return (score - 10) // 2


class SheetFigures:
    """The sheet that the lines of a stat block give, on top of one that is inherited. Raises `Refusal`."""

    def __init__(self, lines: Mapping[str, str], inherited: Mapping[str, Value]) -> None:
        self._lines = {key: line[:MAX_LINE] for key, line in lines.items() if line.lower() not in _NOTHING}
        self.sheet = dict(inherited)
        self.warnings: list[str] = []
        self.notes: list[Feature] = []
        """The wording of resistances that hold only in some cases."""
        self._read_armour_and_health()
        self._read_kind()
        self._read_scores()
        self._read_bonuses()
        self._read_challenge()
        for label, (key, title) in _DEFENCES.items():
            self._read_defences(self._lines.get(label, ""), key, title)
        self.sheet |= {
            key: self._lines[key] for key in ("speed", "senses", "languages", "gear") if key in self._lines
        }

    def modifier_of(self, score: str) -> int:
        value = self.sheet.get(score)
        return modifier(value) if isinstance(value, int) else 0

    def _read_armour_and_health(self) -> None:
        if hp := _NUMBER_FIRST.fullmatch(self._lines.get("hp", "")):
            self.sheet["max_hp"] = int(hp["number"].replace(",", ""))
        if not self.sheet.get("max_hp") or ("hp" in self._lines and not hp):
            raise Refusal(_("It gives no number of hit points: add one."))
        if dice := _HIT_DICE.search(f"{hp['rest'] if hp else ''} {self._lines.get('hit_dice', '')}"):
            self.sheet["hit_dice"] = dice[0].replace(" ", "").lower()
        if hp and re.search("[0-9]", _HIT_DICE.sub("", hp["rest"])):
            self._not_understood(hp["rest"])
        if ac := _NUMBER_FIRST.fullmatch(self._lines.get("ac", "")):
            self.sheet["ac"] = int(ac["number"].replace(",", ""))
            if worn := re.sub(r"^\(([^()]*)\)$", r"\1", ac["rest"].strip(" ,;")):
                self._lines["gear"] = "; ".join(filter(None, (worn, self._lines.get("gear"))))
        elif "ac" in self._lines or "ac" not in self.sheet:
            raise Refusal(_("It gives no number for its armour class: add one."))

    def _read_kind(self) -> None:
        if found := _KIND.fullmatch(self._lines.get("kind", "")):
            parts = {key: (found[key] or "").strip().lower() for key in ("size", "type", "alignment")}
            self.sheet |= {key: part for key, part in parts.items() if part}

    def _read_scores(self) -> None:
        for score in SCORES:
            if re.fullmatch("[0-9]{1,2}", self._lines.get(score, "")):
                self.sheet[score] = int(self._lines[score])
        if missing := [score.upper() for score in SCORES if score not in self.sheet]:
            self.warnings.append(
                _("No score was found for {scores}, so 10 is used.", scores=", ".join(missing))
            )

    def _read_bonuses(self) -> None:
        """Saves, skills and initiative. One that is the plain modifier is left for the game to work out."""
        for label in ("saves", "skills"):
            for found in _BONUS.finditer(self._lines.get(label, "")):
                name = "_".join(re.findall("[a-z]+", found["name"].lower()))
                bonus = int(found["bonus"].replace(" ", ""))
                if label == "skills" and name in SKILLS:
                    self.sheet[name] = bonus
                elif label == "saves" and name[:3] in SCORES:
                    if bonus != self.modifier_of(name[:3]):
                        self.sheet[f"{name[:3]}_save"] = bonus
                else:
                    self._not_understood(found[0])
        dexterity = self.modifier_of("dex")
        for label, base in (("initiative", 0), ("initiative_extra", dexterity)):
            if (signed := _SIGNED.match(self._lines.get(label, ""))) and base + int(signed[0]) != dexterity:
                self.sheet["init_bonus"] = base + int(signed[0])

    def _read_challenge(self) -> None:
        line = self._lines.get("cr", "")
        if found := _CHALLENGE.match(line):
            self.sheet["cr"] = _FRACTIONS.get(found[0].removeprefix("0"), found[0])
            self.sheet.pop("xp", None)
        elif line and not line.lower().startswith(_NOTHING[1:]):
            self._not_understood(line)
        if xp := _XP.search(line):
            self.sheet["xp"] = int((xp["after"] or xp["before"]).replace(",", ""))

    def _read_defences(self, line: str, key: str, title: str) -> None:
        """A defence against non-magical attacks is applied as such. With any other "from", it is only noted."""
        earlier = self.sheet.get(key, ())
        found = [str(it) for it in earlier] if isinstance(earlier, tuple) else []
        for group in line.split(";"):
            plain = _NONMAGICAL.sub("", lowered := group.lower())
            qualifier = _FILLER.sub("", _DEFENCE.sub("", plain))
            if qualifier:
                self.notes.append(Feature("trait", title, group.strip()))
            names = _DEFENCE.findall(re.sub(r"\([^()]*\)", "", plain))
            if plain != lowered:
                found += [f"{name}-nonmagical" if name in WEAPON_DAMAGE else name for name in names]
            elif not re.search(r"\bfrom\b", re.sub(r"\([^()]*\)", "", plain)):
                found += names
        if found:
            self.sheet[key] = tuple(dict.fromkeys(found))

    def _not_understood(self, words: str) -> None:
        self.warnings.append(_("“{words}” was not understood.", words=words[:60]))
