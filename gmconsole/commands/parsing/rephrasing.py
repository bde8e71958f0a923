"""What a line that cannot be read may have meant: another tracker's habit, another order, or plain speech.

These are guesses. The caller offers the first that would work, and never acts on one.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gmconsole.commands.game import Game
from gmconsole.commands.parsing.parser import parse
from gmconsole.commands.parsing.tokens import tokenize
from gmconsole.commands.parsing.vocabulary import Vocabulary
from gmconsole.commands.verb import CommandText, Verb
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.value_types import DiceText, Number
from gmconsole.i18n import Refusal, fold
from gmconsole.i18n.keyboard_layouts import russian_twin
from gmconsole.i18n.names import answers_to, typed_name
from gmconsole.i18n.refusal import Misspelt, Unclear
from gmconsole.i18n.text import without_endings
from gmconsole.model.state import PARTY

Words = Sequence[str]

_MOST_WORDS = 10
_MOST_WORDS_TO_REORDER = 4
_VERBS_ELSEWHERE = {
    "damage": ("dmg", "hurt", "hit", "wound", "deal"),
    "attack": ("atk", "hit", "strike", "shoot", "golpear", "pegar"),
    "heal": ("cure",),
    "effect": ("condition", "cond", "status", "buff"),
    "remove": ("delete", "del", "rm"),
    "clear": ("remove", "cure"),
    "next": ("done", "skip", "pass", "end"),
    "undo": ("prev", "previous"),
    "add": ("new", "spawn", "summon", "madd", "join"),
    "start": ("begin",),
    "check": ("save", "test", "roll"),
    "invoke": ("cast", "drink", "beber"),
}
_KEYS_ELSEWHERE = {
    "dc": "vs",
    "tn": "vs",
    "damage": "dmg",
    "dmg": "damage",
    "roll": "hit",
    "bonus": "mod",
    "weapon": "with",
}
_NOT_ON_THE_SHEET = {"init": "init", "name": "rename", "alias": "alias"}
_GROUPS_ELSEWHERE = {
    "*": ("all", "everyone", "everybody", "todos", "tous", "tout"),
    "foes": ("enemies", "monsters", "monstruos", "monstres", "adversaires"),
    "party": ("players", "pcs", "heroes", "jugadores", "joueurs"),
}
_PREPOSITIONS = ("to", "on", "at", "for", "of", "round", "a", "al", "de", "au", "pendant", "sur", "на", "по")
_UNITS = (
    *("round", "rounds", "turn", "turns", "hp", "point", "points", "damage", "dmg"),
    *("asalto", "asaltos", "ronda", "rondas", "turno", "turnos", "punto", "puntos", "pv"),
    *("tour", "tours", "degats"),
    *("раунд", "раунда", "раундов", "ход", "хода", "ходов", "урона", "хп", "хита", "хитов"),
)
_IN_A_ROUND = re.compile(
    r"(?:\S+ (?:el |la )?)?"
    r"(?:(?:round|asalto|ronda|раунд[еа]?) (?P<after>[0-9]+)|(?P<before>[0-9]+) раунд[еа]?)"
    r"[:,]? (?P<command>.+)"
)
"""`en el asalto 3 …`, `au round 3 …` and `в 3 раунде …`."""
_ARTICLES = ("the", "el", "la", "los", "las", "le", "les")
_ON_A_DAY = re.compile(
    r"\S+ (?:day|d[ií]a|jour|день) (?P<day>[1-9][0-9]{0,3}),?"
    r"(?: (?P<hour>[0-9]{1,2})[:h](?P<minute>[0-9]{2}))? (?P<command>.+)"
)
"""`at day 3, 06:00 …`, as the header writes the clock."""
_AND = ("and", "&", "y", "et", "и")
_OTHER_QUOTES = re.compile(r"[“«„] ?([^“”«»]+?) ?[”»“]|(?<!\S)'([^']+)'(?!\S)")
_NUMBER = re.compile(r"[-+]?[0-9]+")


def rephrasings(game: Game, scene: Scene, line: str) -> Iterator[str]:
    """Lines that can be read, the likeliest first. There are none if `line` itself can be."""
    try:
        command = parse(game, line, scene)
    except Unclear:
        return
    except Refusal as refusal:
        is_misspelt = isinstance(refusal, Misspelt)
    else:
        # An amendment is left out, since trying one may take seconds.
        if _holds_a_command(command.verb) and command.verb.name != "amend":
            inner = str(command.values[command.verb.words[-1].key])
            yield from (line.strip().removesuffix(inner) + it for it in rephrasings(game, scene, inner))
        return
    line = _OTHER_QUOTES.sub(lambda found: f'"{found[1] or found[2]}"', line.strip().lstrip("/!:."))
    words = [line[token.start : token.end] for token in tokenize(line)]
    if not 0 < len(words) <= _MOST_WORDS:
        return
    if "".join(words[1:2]).isdigit():  # The 5 of `damage 5 g1` is no slip for "goblin 5".
        is_misspelt = False
    for guess in dict.fromkeys(_Guesser(game, scene, is_misspelt).guesses(words)):
        with suppress(Refusal):
            parse(game, guess, scene)
            yield guess


class _Guesser:
    def __init__(self, game: Game, scene: Scene, is_misspelt: bool) -> None:
        """Where a word `is_misspelt`, the order of the words is probably right."""
        self._game = game
        self._scene = scene
        self._is_misspelt = is_misspelt

    def guesses(self, words: Words) -> Iterator[str]:
        for name, *rest in self._with_a_verb(words):
            rest = [self._undeclined(word) for word in rest]
            if verb := self._verb(name):
                vocabulary = self._game.vocabulary(verb)
                bare = [word for word in rest if word not in _ARTICLES]
                keyed = self._without_fillers(verb, _with_keys(vocabulary, bare))
                for guess in (rest, keyed, *self._rearranged(verb, keyed)):
                    yield " ".join([name, *guess])

    def _with_a_verb(self, words: Words) -> Iterator[Words]:
        first, *rest = words
        yield words
        if not (self._is_misspelt and self._verb(first)):
            habitual = (verb for verb, habits in _VERBS_ELSEWHERE.items() if fold(first) in habits)
            yield from ([typed_name(verb), *rest] for verb in habitual)
        key, _equals, value = words[-1].partition("=")
        if fold(first) == "set" and key in _NOT_ON_THE_SHEET:
            yield [_NOT_ON_THE_SHEET[key], *rest[:-1], value]
        timed = _IN_A_ROUND.fullmatch(" ".join(words))
        if timed and (not self._verb(first) or answers_to(first, "at")):
            yield [typed_name("at"), timed["after"] or timed["before"], timed["command"]]
        if answers_to(first, "at") and (dated := _ON_A_DAY.fullmatch(" ".join(words))):
            hours = 24 * (int(dated["day"]) - 1) + int(dated["hour"] or 0)
            yield [first, f"{hours}h{dated['minute'] or ''}", dated["command"]]
        if len(words) == 2:  # `rest long` and `long rest`
            for verb, length in (words, words[::-1]):
                if answers_to(verb, "rest") and not self._handles(length):
                    yield [verb, PARTY, length]
        if self._verb(first):
            return
        if any(answers_to(first.partition("=")[0], it.key) for it in self._game.all_options):
            yield [typed_name("option"), *words]
        if first.isdigit() and len(rest) > 1:  # 5 damage to g1
            verb, *whom = rest[1:] if rest[0] in _PREPOSITIONS else rest
            yield [verb, *whom, first]
        yield [russian_twin(first), *rest]
        if fold(first) == "in" and rest:
            yield ["at", f"+{rest[0]}", *rest[1:]]
        if re.fullmatch("r?[0-9]*d[0-9%f].*", fold(first)):
            yield ["roll", first.removeprefix("r"), *rest]
        yield from self._after_a_name(rest if fold(first) == "hp" else words)
        if first in (it.name for who in self._scene.state.combatants.values() for it in who.abilities):
            yield [typed_name("invoke"), *words]
        if (cast := self._verb("cast")) and cast.words[0].kind.knows_phrase(first, self._scene):
            yield [typed_name("cast"), *words]
        if (effect := self._verb("effect")) and effect.words[1].kind.knows_phrase(first, self._scene):
            yield ["effect", *rest[:1], first, *rest[1:]]

    def _after_a_name(self, words: Words) -> Iterator[Words]:
        """`Ana attacks g1`, and `g1 -5`."""
        for length in range(1, min(len(words), _MOST_WORDS_TO_REORDER)):
            name, (word, *rest) = " ".join(words[:length]), words[length:]
            if not (handles := self._handles(name)):
                continue
            if word[0] in "+-":
                yield [typed_name("heal" if word[0] == "+" else "damage"), name, word[1:], *rest]
            elif "=" in word:
                yield [typed_name("set"), name, word, *rest]
            elif verb := self._conjugated(word):
                acts, shown = self._game.vocabulary(verb).own_key("by"), typed_name(verb.name)
                by = f"{typed_name('by')}={','.join(handles)}"
                yield [shown, *rest, by] if acts else [shown, name, *rest]

    def _conjugated(self, word: str) -> Verb | None:
        """`attacks`, and the Spanish `ataca` and `atacan`."""
        forms = (word, word.removesuffix("s"), word.removesuffix("n") + "r")
        return next(filter(None, map(self._verb, forms)), None)

    def _without_fillers(self, verb: Verb, words: Words) -> list[str]:
        kept: list[str] = []
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            plain = word.lstrip("@#(").rstrip(".,:;)%") or word
            is_a_unit = fold(word) in _UNITS and (before[-1:].isdigit() or verb.name == "next")
            is_named = after[:1].isdigit() or self._handles(self._as_named_here(after))
            leads_on = fold(word) in _PREPOSITIONS and is_named
            if fold(before) in _AND and kept:
                kept[-1] += f",{plain}"
            elif not (is_a_unit or leads_on or fold(word) in _AND):
                kept.append(self._as_named_here(plain) if "=" not in plain else word.rstrip(".,;%"))
        return kept

    def _undeclined(self, word: str) -> str:
        """A Russian name as the fight has it: `Петра` is `Пётр`, and `волка` in `волка 2` is `волк`."""
        stem = without_endings(word)
        if stem == fold(word) or self._handles(word):
            return word
        parts = (part for who in self._scene.state.combatants.values() for part in who.name.split())
        return next((it for it in parts if without_endings(it) == stem), word)

    def _as_named_here(self, word: str) -> str:
        """`everyone`, `goblins`, `goblin2` and `g1..g3`."""
        wanted, names = fold(word), [fold(who.name) for who in self._scene.state.combatants.values()]
        if group := next((it for it, habits in _GROUPS_ELSEWHERE.items() if wanted in habits), ""):
            return word if self._handles(word) or wanted == "all" else group
        if wanted.endswith("s") and any(name.startswith(f"{wanted[:-1]} ") for name in names):
            return f"{word[:-1]}*"
        numbered = re.sub(r"(?<=[^\W\d])(?=[0-9]+$)", " ", word)
        return numbered if fold(numbered) in names else word.replace("..", "-")

    def _rearranged(self, verb: Verb, words: Words) -> Iterator[Words]:
        if verb.words and verb.words[-1].rest:
            return
        given = re.fullmatch(r"(\w+)([-+]?)=([0-9]+)", words[-1]) if words else None
        is_the_only_key = not any("=" in word for word in words[:-1])
        if given and is_the_only_key and len(verb.words) > 1 and not self._is_misspelt:
            yield [*words[:-1], given[1], given[2] + given[3]]  # init Ana=15, count Ana gold+=5
        yield ["*" if fold(word) == "all" else word for word in words]
        for place in range(len(words) - 1):
            for joined in self._joined(words[place], words[place + 1]):
                yield [*words[:place], joined, *words[place + 2 :]]
        bare = [word for word in words if "=" not in word]
        keyed = [word for word in words if "=" in word]
        if self._is_misspelt or not bare or (verb.words and verb.words[0].kind.spans):
            return
        for key in self._keys_for(verb, bare[-1]):
            yield [*bare[:-1], f"{key}={bare[-1]}", *keyed]
        if self._game.vocabulary(verb).takes_a_free_name and bare != words[: len(bare)]:
            return  # A stray word after the keys would become part of the name.
        # Only a combatant or a number moves, since any word would pass for a name or a label.
        for place, word in enumerate(bare if len(bare) <= _MOST_WORDS_TO_REORDER else ()):
            others = [*bare[:place], *bare[place + 1 :]]
            if _NUMBER.fullmatch(word) or DiceText().knows_phrase(word, self._scene) or self._handles(word):
                yield from ([*others[:to], word, *others[to:], *keyed] for to in range(len(bare)))

    def _joined(self, word: str, following: str) -> list[str]:
        """The ways in which two words may be one: `save=dex:15`, `g1,g2`, `fireball` and `2h`."""
        if "=" in following:
            return []
        if "=" in word:
            return [f"{word}:{following}"] * following.isdigit() + [f"{word},{following}"]
        if self._handles(word):
            return [f"{word},{following}"] if self._handles(following) else []
        if not following.isalpha() or self._handles(following):
            return []
        return [word + following] if word.isdigit() or self._is_misspelt else []

    def _keys_for(self, verb: Verb, word: str) -> list[str]:
        """The keys whose value a word without one may be."""
        if not _NUMBER.fullmatch(word):
            return ["against", "by"] if self._handles(word) else ["with", "vs", "damage"]
        if word[0] in "+-":
            return ["mod"]
        only = [key.key for key in verb.keys if isinstance(key.kind, Number) and len(verb.keys) == 1]
        return ["vs", "hit", *only]

    def _verb(self, word: str) -> Verb | None:
        return self._game.verbs_by_name.get(fold(word)) or self._game.verbs_by_translation.get(fold(word))

    def _handles(self, text: str) -> tuple[str, ...]:
        if not (text[:1].isalpha() or text == "*") or fold(text) in _PREPOSITIONS:
            return ()
        with suppress(Refusal):
            return self._scene.resolver.find(text, several=True, hazard_too=True)
        return ()


def _with_keys(vocabulary: Vocabulary, words: Words) -> list[str]:
    """`hit 15`, `hit:15`, `dc15`, `hp-5`, `28hp` and `2 days`, each as `key=value`."""

    def key_for(name: str) -> str:
        names = (name, _KEYS_ELSEWHERE.get(fold(name), name))
        is_a_place = fold(name) in (slot.key for slot in vocabulary.verb.words) or fold(name) in _PREPOSITIONS
        return (
            "" if is_a_place else next((it for it in names if vocabulary.key(it) or vocabulary.roll(it)), "")
        )

    keyed: list[str] = []
    rest = list(words)
    while rest:
        word = rest.pop(0)
        found = re.fullmatch(r"([^\W\d]+)(?:([-+])|[:=]|(?=[0-9]))(.+)", word)
        glued = re.fullmatch(r"([0-9]+)([^\W\d]{2,})", word)
        if glued and (key := key_for(glued[2])):
            keyed.append(f"{key}={glued[1]}")
        elif found and (key := key_for(found[1])):
            sign = found[2] or ""
            keyed.append(f"{key}{sign}={found[3]}" if vocabulary.verb.relative else f"{key}={sign}{found[3]}")
        elif rest and "=" not in rest[0] and (key := key_for(word.removesuffix(":"))):
            keyed.append(f"{key}={rest.pop(0)}")
        elif word.isdigit() and len(rest) == 1 and (key := key_for(rest[0]) or key_for(rest[0] + "s")):
            keyed.append(f"{key}={word}")
            rest.pop()
        else:
            keyed.append(word)
    return [_with_a_difficulty(word) for word in keyed]


def _with_a_difficulty(word: str) -> str:
    """The log says "against 10", though `against=` takes an opponent."""
    key, _equals, value = word.partition("=")
    return f"vs={value}" if value.isdigit() and answers_to(key, "against") else word


def _holds_a_command(verb: Verb) -> bool:
    return bool(verb.words) and isinstance(verb.words[-1].kind, CommandText)
