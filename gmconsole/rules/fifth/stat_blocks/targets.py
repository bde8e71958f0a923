"""How far an action reaches and whom it takes. The GM names the targets, so distances are only shown."""

import re

from gmconsole.rules.fifth.stat_blocks.conditions import Keys
from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.vocabulary import SIZE, SUBJECT, pattern

_FEET = r"(?:ft\b \.?|feet)"
_REACH = pattern(
    rf"(?:(?:reach|ranged?)[,.]* |(?<=,\s)(?=[0-9]+ {_FEET}))(?P<near>[0-9]+)"
    rf"(?: {_FEET})?(?: / (?P<far>[0-9]+))?(?: {_FEET})?"
)
_ONE_TARGET = pattern(r"\bone (?:target|creature)(?= [.,]? $)")
_JOINERS_AROUND = re.compile(r"^(?:[ ,.]|or\b|and\b)+|(?:[ ,.]|\bor|\band){1,12}$")

_SHAPE = pattern(
    r"(?P<feet>[0-9]+)[-\s](?:foot|ft\.?)(?:-long, [0-9]+-foot-wide|-radius)? "
    r"(?P<shape>cone|line|sphere|cube|emanation|cylinder|radius)"
)
_WITHIN = pattern(rf"within (?P<feet>[0-9]+) {_FEET}")
_SEVERAL = pattern(r"\b(?:each|every|any|all)\b")
_SEEN = rf"(?:that )?{SUBJECT} can see"
_PLACE = rf"(?:in that (?:area|line|cone)|in an? {_SHAPE.pattern}(?: originating from {SUBJECT}| centered on a point)?)"
_PLAIN_TARGETS = pattern(
    rf"[,\s]*(?:{SUBJECT} (?:exhales|breathes|spits) (?:[\w\s]{{1,30}}?in )?an? [0-9]+[-\s](?:foot|ft\.?) "
    r"(?:cone|line)(?: of [\w\s]{1,30}?)?"
    rf"(?: that is [0-9]+ {_FEET} wide)? \.?)?"
    rf" (?:(?:each|one|the) (?:{SIZE} or smaller )?(?:creature|enemy|target)(?: {_PLACE})?(?: {_SEEN})?"
    rf"(?: within [0-9]+ {_FEET}(?: of {SUBJECT})?)?(?: {_SEEN})?)? \.? "
)
_MAX_SIZE = pattern(rf"\bone (?P<size>{SIZE}) or smaller")


def read_reach(prose: Prose, end: int) -> Keys:
    """The part of an attack between its bonus and its "Hit:", which ends at `end`."""
    text = prose.text[prose.place : end]
    distances = ["/".join(filter(None, found.groups())) + " ft" for found in _REACH.finditer(text)]
    rest = _ONE_TARGET.sub("", _REACH.sub("", text))
    prose.leave(_JOINERS_AROUND.sub("", rest))
    return {"range": " or ".join(distances)} if distances else {}


def read_targets(prose: Prose, end: int) -> Keys:
    """Whom a save is forced on, as the text up to `end` says. Any limit but size and distance is left to the GM."""
    text = prose.text[prose.place : end]
    keys: Keys = {}
    if shape := _SHAPE.search(text):
        keys["range"] = f"{shape['feet']} ft {shape['shape'].lower()}"
    if within := _WITHIN.search(text):
        keys["range"] = ", ".join(filter(None, (f"{within['feet']} ft", str(keys.get("range", "")))))
    if shape or _SEVERAL.search(text):
        keys["area"] = 1
    if size := _MAX_SIZE.search(text):
        keys["max_size"] = size["size"].lower()
    if not _PLAIN_TARGETS.fullmatch(text):
        prose.leave(text if text.rstrip().endswith(".") else f"{text.rstrip()}…")
    prose.place = end
    return keys
