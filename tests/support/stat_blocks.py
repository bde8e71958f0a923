"""One creature of our own invention, written in every format that the import reads."""

import json

from gmconsole import Fight
from gmconsole.rules.importing import Source

GLOOM = "The lurker smells of wet ash."
MULTIATTACK = "The lurker makes three attacks: one with its maw and two with its hooks."
MAW = (
    "Melee Weapon Attack: +6 to hit, reach 7 ft., one target. "
    "Hit: 14 (3d6 + 4) piercing damage plus 2 (1d4) cold damage."
)
HOOK = "Melee Weapon Attack: +6 to hit, reach 12 ft., one target. Hit: 1 (1d4 - 1) slashing damage."
BREATH = (
    "The lurker exhales soot in a 25-foot cone. Each creature in that area must make a DC 14 Constitution "
    "saving throw, taking 17 (5d6) necrotic damage on a failed save, or half as much on a success."
)
SWIPE = "The lurker makes one hook attack."

PRINTED_2014 = f"""Soot Lurker
Large monstrosity, neutral evil
Armor Class 15 (caked ash)
Hit Points 68 (8d10 + 24)
Speed 35 ft.
STR DEX CON INT WIS CHA
18 (+4) 13 (+1) 16 (+3) 5 (−3) 12 (+1) 7 (−2)
Saving Throws Con +6
Skills Stealth +4
Damage Resistances cold; slashing from nonmagical attacks
Damage Immunities fire
Condition Immunities blinded
Senses tremorsense 45 ft.
Languages Cinder
Challenge 5 (1,800 XP)
Chimney Reek. {GLOOM}
Actions
Multiattack. {MULTIATTACK}
Maw. {MAW}
Hook. {HOOK}
Soot Breath (Recharge 5–6). {BREATH}
Legendary Actions
The lurker can take 2 legendary actions each round.
Swipe (Costs 2 Actions). {SWIPE}
"""

FROM_A_PDF = (
    PRINTED_2014.replace("Hit Points ", "Hit Points")
    .replace("Skills ", "Skills")
    .replace("Chimney Reek. ", "Chimney\nReek.")
    .replace("Actions\nMulti", "Actio ns\nMulti")
    .replace("Attack: +6", "Attack:\n+6")
    .replace("hooks.\nMaw", "hooks. Maw")
    .replace("Hit: ", "Hit:")
    .replace("25-foot", "25--foot")
    .replace("\nHook.", "\n\n212 System Reference Document 9.9\n\nHook.")
    .replace("necrotic damage on", "necro-\ntic damage\non")
    .replace("\n", "\r\n")
) + "\r\nOther Horrors\r\nThey are many.\r\n"

FROM_A_WEB_PAGE = (
    PRINTED_2014.replace("Soot Lurker", "SOOT LURKER")
    .replace(
        "STR DEX CON INT WIS CHA\n18 (+4) 13 (+1) 16 (+3) 5 (−3) 12 (+1) 7 (−2)",
        "STR\n18 (+4)\nDEX\n13 (+1)\nCON\n16 (+3)\nINT\n5 (-3)\nWIS\n12 (+1)\nCHA\n7 (-2)",
    )
    .replace("XP)", "XP)\nProficiency Bonus +3")
    .replace("Armor Class", "Armour\xa0class")
    .replace("\n", "\n\n")
)

PRINTED_2024 = f"""Soot Lurker
Large Monstrosity, Neutral Evil
AC 15 (caked ash) Initiative +1 (11)
HP 68 (8d10 + 24) Speed 35 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 13 +1 +1 Con 16 +3 +6
Int 5 −3 −3 Wis 12 +1 +1 Cha 7 −2 2
Skills Stealth +4 Resistances Cold; Slashing from nonmagical attacks Immunities Fire;
Blinded Senses tremorsense 45 ft. Languages Cinder CR 5 (XP 1,800; PB +3)
Traits
Chimney Reek. {GLOOM}
Actions
Multiattack. The lurker makes one Maw attack and two Hook attacks.
Maw. Melee Attack Roll: +6, reach 7 ft. Hit: 14 (3d6 + 4) Piercing damage plus 2 (1d4) Cold damage.
Hook. Melee Attack Roll: +6, reach 12 ft. Hit: 1 (1d4 − 1) Slashing damage.
Soot Breath (Recharge 5\u00ad6). Constitution Saving Throw: DC 14, each creature in a 25-foot
Cone. Failure: 17 (5d6) Necrotic damage. Success: Half damage.
Legendary Actions
Legendary Action Uses: 2. It gets them back each round.
Swipe (Costs 2 Actions). The lurker makes one Hook attack.
"""

HOMEBREWERY = f"""{{{{monster,frame
## Soot Lurker
*Large monstrosity, neutral evil*
___
**Armor Class** :: 15 (caked ash)
**Hit Points**  :: 68(8d10 + 24)
**Speed**       :: 35 ft.
___
| STR | DEX | CON | INT | WIS | CHA |
|:---:|:---:|:---:|:---:|:---:|:---:|
|18 (+4)|13 (+1)|16 (+3)|5 (-3)|12 (+1)|7 (-2)|
___
**Saving Throws** :: Con +6
**Skills** :: Stealth +4
**Damage Resistances** :: cold; slashing from nonmagical attacks
**Damage Immunities** :: fire
**Condition Immunities** :: blinded
**Senses** :: tremorsense 45 ft.
**Languages** :: Cinder
**Challenge** :: 5 (1,800 XP)
___
***Chimney Reek*** {GLOOM}
### Actions
***Multiattack.*** {MULTIATTACK}
:
***Maw.*** {MAW.replace("Hit:", "*Hit:*")}
:
**_Hook._** {HOOK.replace("Melee Weapon Attack:", "_Melee Weapon Attack:_")}
:
**Soot Breath (Recharge 5–6).** {BREATH}
### Legendary Actions
The lurker can take 2 legendary actions each round.

***Swipe (Costs 2 Actions).*** {SWIPE}
}}}}
It lives in the flue of the old bakery.
"""

OLD_HOMEBREWERY = "___\n" + "".join(
    f"> {'- ' + line.replace(' :: ', ' ') if '::' in line else line.strip(':')}\n"
    for line in HOMEBREWERY.splitlines()[1:-2]
)

_SCORES = {"Str": 18, "Dex": 13, "Con": 16, "Int": 5, "Wis": 12, "Cha": 7}
_CELLS = "".join(
    f"<td><strong>{name.upper()}</strong></td>\n<td>{score}</td>\n<td>{(score - 10) // 2:+}</td>\n"
    f"<td>{6 if name == 'Con' else (score - 10) // 2:+}</td>\n"
    for name, score in _SCORES.items()
)
MARKDOWN_2024 = f"""# Horrors

## Soot Lurker

_Large Monstrosity, Neutral Evil_

**AC** 15 (caked ash) **Initiative** +1 (11) <br>
**HP** 68 (8d10 + 24) <br>
**Speed** 35 ft. <br>

<table>
<tr><th></th><th>MOD</th><th>SAVE</th></tr>
<tr>
{_CELLS}</tr>
</table>

**Skills** Stealth +4<br>
**Resistances** Cold; Slashing from nonmagical attacks<br>
**Immunities** Fire; Blinded<br>
**Senses** tremorsense 45 ft.<br>
**Languages** Cinder<br>
**CR** 5 (XP 1,800; PB +3)

#### Traits

**_Chimney Reek._** {GLOOM}

#### Actions

<hr>

**_Multiattack._** The lurker makes one Maw attack and two Hook attacks.

**_Maw._** _Melee Attack Roll:_ +6, reach 7 ft. _Hit:_ 14 (3d6 + 4) Piercing damage plus 2 (1d4) Cold damage.

**_Hook._** _Melee Attack Roll:_ +6, reach 12 ft. _Hit:_ 1 (1d4 − 1) Slashing damage.

**_Soot Breath (Recharge 5–6)._** _Constitution Saving Throw:_ DC 14, each creature in a 25-foot Cone.
_Failure:_ 17 (5d6) Necrotic damage. <br>
&emsp;_Success:_ Half damage.

#### Legendary Actions

_Legendary Action Uses: 2. It gets them back each round._

**_Swipe (Costs 2 Actions)._** The lurker makes one Hook attack.
"""

OBSIDIAN = f"""Seen under the bakery.

```statblock
layout: Basic 5e Layout
image: [[lurker.png]]
name: Soot Lurker
size: Large
type: monstrosity
subtype:
alignment: neutral evil
ac: 15 (caked ash)
hp: 68
hit_dice: 8d10 + 24
speed: 35 ft.
stats: [18, 13, 16, 5, 12, 7]
saves:
  - constitution: 6
skillsaves:
  - stealth: 4
damage_resistances: cold; slashing from nonmagical attacks
damage_immunities: fire
condition_immunities: "[[blinded]]"
senses: tremorsense 45 ft.
languages: Cinder
cr: 5 (1,800 XP)
traits:
  - name: Chimney Reek
    desc: {GLOOM}
actions:
  - name: Multiattack
    desc: "{MULTIATTACK}"
  - name: Maw
    desc: "{MAW}"
actions:
  - name: Hook
    desc: "{HOOK.replace("Hit:", "*Hit:*")}"
  - name: Soot Breath (Recharge 5-6)
    desc: {BREATH}
legendary_description: It can take 2 legendary actions.
legendary_actions:
  - name: Swipe (Costs 2 Actions)
    desc: {SWIPE}
```
"""

IMPROVED_INITIATIVE = {
    "Name": "Soot Lurker",
    "Type": "Large monstrosity, neutral evil",
    "HP": {"Value": 68, "Notes": "(8d10+24)"},
    "AC": {"Value": 15, "Notes": "caked ash"},
    "InitiativeModifier": 0,
    "Speed": ["35 ft."],
    "Abilities": _SCORES,
    "DamageResistances": ["cold", "and slashing from nonmagical attacks"],
    "DamageImmunities": ["fire"],
    "ConditionImmunities": ["blinded"],
    "Saves": [{"Name": "Con", "Modifier": 6}],
    "Skills": [{"Name": "Stealth", "Modifier": 4}],
    "Senses": ["tremorsense 45 ft."],
    "Languages": ["Cinder"],
    "Challenge": "5 (1,800 XP)",
    "Traits": [{"Name": "Chimney Reek", "Content": GLOOM, "Usage": ""}],
    "Actions": [
        {"Name": "Multiattack", "Content": MULTIATTACK},
        {"Name": "Maw", "Content": MAW},
        {"Name": "Hook", "Content": HOOK},
        {"Name": "Soot Breath", "Content": BREATH, "Usage": "Recharge 5-6"},
    ],
    "LegendaryActions": [
        {"Name": "", "Content": "The lurker can take 2 legendary actions each round."},
        {"Name": "Swipe (Costs 2 Actions)", "Content": SWIPE},
    ],
}

FIGHT_CLUB_MONSTER = f"""<monster>
<name>Soot Lurker</name><size>L</size><type>monstrosity, book of flues</type><alignment>neutral evil</alignment>
<ac>15 (caked ash)</ac><hp>68 (8d10+24)</hp><speed>35 ft.</speed>
<str>18</str><dex>13</dex><con>16</con><int>5</int><wis>12</wis><cha>7</cha>
<save>Constitution +6</save><skill>Stealth +4</skill>
<resist>cold; slashing from nonmagical attacks</resist><immune>fire</immune>
<conditionImmune>blinded</conditionImmune><senses>tremorsense 45 ft.</senses>
<languages>Cinder</languages><cr>5 (1,800 XP)</cr>
<trait><name>Chimney Reek</name><text>{GLOOM}</text></trait>
<action><name>Multiattack</name><text>{MULTIATTACK}</text></action>
<action><name>Maw</name><text>{MAW}</text><attack>Maw|9|9d9</attack></action>
<action><name>Hook</name><text>Hook. {HOOK}</text><text/></action>
<action><name>Soot Breath</name><text>{BREATH}</text><recharge>D5</recharge></action>
<legendary><name/><text>The lurker can take 2 legendary actions each round.</text></legendary>
<legendary><name>Swipe (Costs 2 Actions)</name><text>{SWIPE}</text></legendary>
</monster>"""


def compendium(*monsters):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<compendium version="5">{"".join(monsters)}</compendium>'


FORMATS = {
    "printed in 2014": PRINTED_2014,
    "from a PDF": FROM_A_PDF,
    "from a web page": FROM_A_WEB_PAGE,
    "printed in 2024": PRINTED_2024,
    "Homebrewery": HOMEBREWERY,
    "old Homebrewery": OLD_HOMEBREWERY,
    "Markdown of 2024": MARKDOWN_2024,
    "Obsidian": OBSIDIAN,
    "Obsidian in a callout": "".join(f"> {line}\n" for line in OBSIDIAN.splitlines()),
    "Obsidian front matter": "---\nstatblock: true"
    + OBSIDIAN.split("```")[1].removeprefix("statblock")
    + "---",
    "a JSON list": json.dumps([IMPROVED_INITIATIVE], indent=2),
    "one JSON creature": json.dumps(IMPROVED_INITIATIVE),
    "a JSON export": json.dumps({"Creatures": ["x1"], "Creatures.x1": IMPROVED_INITIATIVE, "Spells.y": {}}),
    "an old JSON export": json.dumps({"ImprovedInitiative.Creatures.x1": json.dumps(IMPROVED_INITIATIVE)}),
    "Fight Club": compendium("<!-- <monster> --><spell><name>Puff</name></spell>", FIGHT_CLUB_MONSTER),
}


def reader():
    return Fight.new("5e").game.stat_block_reader()


def read(*texts):
    """The creatures of these texts, and those skipped, in order."""
    sources = [Source(f"note{number}.md", text) for number, text in enumerate(texts, 1)]
    return list(reader().read(sources, lambda done, total: None))


def keys_of(creature):
    """Each ability's keys by its name, without the prose that it was read from."""
    return {
        ability.name: {key: value for key, value in ability.keys.items() if key != "source"}
        for ability in creature.entry.abilities
    }
