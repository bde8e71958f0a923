"""The passive traits that the console applies by itself."""

import re

from gmconsole.rules.fifth.stat_blocks.conditions import Keys
from gmconsole.rules.fifth.stat_blocks.prose import Prose
from gmconsole.rules.fifth.stat_blocks.vocabulary import DAMAGE_TYPE, SUBJECT, pattern

# A trait is known by its name, but only if its text has the gist of the usual one.
_GISTS = {
    "magic-resistance": pattern(r".{0,60}advantage on sav.{1,30} spells.{0,40}"),
    "legendary-resistance": pattern(r".{0,60}fails a sav.{1,50} succeed.{0,20}"),
    "pack-tactics": pattern(r".{0,60}advantage on .{1,90} all(?:y|ies).{1,120}"),
    "undead-fortitude": pattern(r".{0,60} 0 hit points.{1,80} 5 (?:\+|plus).{1,220}"),
    "evasion": pattern(r".{0,80} dexterity sav.{1,80} no damage.{1,120}"),
}
_REGAINS = pattern(
    rf"{SUBJECT} regains (?P<amount>[0-9]{{1,3}}) hit points at the start of (?:each of )?its turns?"
    r"(?: if it has at least 1 hit point)?"
)
_ABSORBS = pattern(
    rf"whenever {SUBJECT} is subjected to (?P<type>{DAMAGE_TYPE}) damage, "
    r"it [^.]{0,40}regains [^.]{0,30}hit points equal[^.]{1,40}"
)
_BLOOD_FRENZY = pattern(r".{0,40} advantage on .{1,60} that doesn't have all (?:of )?its hit points\.?")
_STOPPED_BY = pattern(
    rf"if {SUBJECT} takes (?P<types>{DAMAGE_TYPE}(?:(?: damage)?(?:,? or|,) {DAMAGE_TYPE})*) damage"
    r"(?P<other> or [^,]{1,40})?, this trait doesn't (?:function|work)[^.]{0,60}"
)


def read_passive_trait(name: str, prose: Prose) -> Keys:
    trait = "-".join(name.lower().split())
    if trait in _GISTS and _GISTS[trait].fullmatch(prose.text):
        if trait == "undead-fortitude":
            prose.place = len(prose.text)
        else:
            prose.place = prose.sentence_end()
        return {"trait": trait}
    if trait.endswith("absorption") and (absorbs := prose.take(_ABSORBS)):
        return {"trait": "absorption", "absorbs": absorbs["type"].lower()}
    if trait == "blood-frenzy" and prose.take(_BLOOD_FRENZY):
        return {"trait": "frenzy", "adv_if": "target-hurt"}
    if trait == "regeneration" and (regains := prose.take(_REGAINS)):
        keys: Keys = {"trait": trait, "regen": int(regains["amount"])}
        prose.finish_sentence()
        if stopped := prose.take(_STOPPED_BY):
            keys["unless"] = ",".join(re.findall(DAMAGE_TYPE, stopped["types"].lower()))
            prose.leave(stopped["other"] or "")
        return keys
    return {}
