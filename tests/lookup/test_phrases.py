"""Lookup finds a rule by a phrase in the form that it has in the game's chapter. The rules are model-labelled."""

from functools import cache

import pytest

from gmconsole import Fight
from gmconsole.lookup import Index, fight_topics, search

PHRASES = {
    "pyramid": {
        "лёгкое ранение": (3, 13),
        "пирамидке жизни": (13,),
        "поставить блок": (9,),
        "устроить засаду": (7,),
        "проверить Инициативу": (4,),
        "увернуться от атаки": (9,),
        "бросок на попадание": (8,),
        "броскам на уклонение": (9,),
        "мастера боевых искусств": (9,),
        "вне очереди": (11,),
        "повреждения": (12,),
        "лёгкая царапина": (13, 14),
        "при смерти": (15,),
        "убит на месте": (13, 15),
        "общей потери крови": (14,),
        "помощь врача": (17,),
        "недели выздоровления": (16,),
        "магическое исцеление": (18,),
        "величина модификатора": (2, 3),
        "достать меч": (5,),
        "единичное действие": (5,),
        "отказаться от своей возможности": (6,),
        "стрелы под рукой": (5,),
        "закрашивается кружок": (13,),
        "лёгких порезов": (14,),
    },
    "wrm": {
        "tiradas de ataque": (6,),
        "tirada de ataque": (6,),
        "tirada de iniciativa": (3, 4),
        "apuñalar por la espalda": (6,),
        "ambos bandos": (3,),
        "habilidad de Alerta": (4,),
        "turnos de combate": (5,),
        "lanzar un hechizo": (9,),
        "combate cuerpo a cuerpo": (6,),
        "regla de explotar el dado": (2,),
        "tiradas de daño": (7,),
        "muerto o moribundo": (7,),
        "día de descanso": (12,),
        "actividades extenuantes": (12,),
        "gravemente heridos": (8,),
        "acelerar la curación": (12,),
        "Defensa del objetivo": (6,),
    },
    "ryf": {
        "Tirada de Iniciativa": (5,),
        "Acciones Mayores": (6, 7),
        "división de acciones": (9,),
        "armas a distancia": (12,),
        "recobrar el aliento": (22,),
        "sesión de meditación": (24,),
        "dos armas ligeras": (16,),
        "subido a una montura": (17,),
        "realizar una emboscada": (19,),
        "ataque por la espalda": (15,),
        "queda Inconsciente": (21,),
        "curación natural": (23,),
    },
    "d100": {
        "jets d'Initiatives": (3,),
        "déclaration des intentions": (2,),
        "esquiver un coup": (7,),
        "coups critique": (9, 10),
        "deux phases": (4,),
        "points d'armures": (5,),
        "l'ennemie est assommé": (9,),
        "combats à mains nues": (9, 11),
    },
    "olympia": {
        "champs de vision": (1,),
        "points de malus": (7,),
        "armes de jet": (9, 11),
        "nécessitent des munitions": (11,),
        "lancer un sort": (12,),
        "sorts défensifs": (14,),
        "durée de cet effet": (15,),
        "évaluer l'état de santé": (17,),
    },
}


@cache
def index_of(rules):
    fight = Fight.new(rules)
    return Index(fight_topics(fight.game, fight.state))


@pytest.mark.parametrize(("rules", "phrase"), [(rules, it) for rules in PHRASES for it in PHRASES[rules]])
def test_the_rule_is_among_the_first_three(rules, phrase):
    found = search(phrase, index_of(rules))
    assert not found.nearest
    assert {topic.rule for topic in found.topics[:3]} & set(PHRASES[rules][phrase]), [
        topic.title for topic in found.topics[:3]
    ]
