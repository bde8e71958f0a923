"""The verb table's rows. They drive parsing, completion, help and the command reference."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from attrs import Factory, frozen

from gmconsole.dice import Typed
from gmconsole.engine.schema.value_types import Kind, Number, Who, translated_hint
from gmconsole.i18n import N_, _, translate
from gmconsole.i18n.names import typed_name
from gmconsole.model.state import Value

if TYPE_CHECKING:
    from gmconsole.commands.act import Act


@frozen
class Param:
    """A word in its place, or a `key=value`. `aka` gives the key's names in the rule book."""

    key: str
    kind: Kind
    summary: str = ""
    optional: bool = False
    quoted: bool = False
    """It takes only a word in double quotes."""
    rest: bool = False
    """It takes the rest of the line, as typed."""
    aka: tuple[str, ...] = ()
    label: str = ""
    """What the screen calls the key. It can be typed in its place, in any language."""
    sheet: bool = False
    """It is a field of the game's sheet, and so wins a clash with a key that all games share."""

    def names_on_screen(self) -> list[str]:
        """The key as a GM would type it in the language in use, the best name first and its id last."""
        listed, label = typed_name(self.key), translate(self.label)
        names = [listed] if listed != self.key else []
        if label != self.label:
            names.append(label.lower().replace(" ", "-"))
        return [*names, self.key]


@frozen
class Flag:
    key: str
    summary: str = ""
    aka: tuple[str, ...] = ()


class CommandText(Kind):
    """Another command, inside this one."""

    hint = "COMMAND"


WHO = Param("who", Who())
ANY_ONE = Param("who", Who(hazard_too=True))
ANY_SEVERAL = Param("who", Who(several=True, hazard_too=True))
SEVERAL = Param("who", Who(several=True))
TARGET = Param("target", Who(hint="TARGET"))
BY = Param("by", Who(hazard_too=True), N_("who acts, if not the one whose turn it is"))
MOD = Param("mod", Number(-999, 999), N_("a bonus, or a penalty if negative"))
VS = Param("vs", Number(), N_("the number to reach"))
FORCE = Flag("force", N_("override a refusal over turn, actions, status, cooldown, sight or cost"))


@frozen
class Verb:
    name: str
    summary: str
    run: "Callable[[Act], None] | None"
    """None for those that the fight runs itself, such as undo."""
    words: tuple[Param, ...] = ()
    keys: tuple[Param, ...] = ()
    flags: tuple[Flag, ...] = ()
    rolls: tuple[str, ...] = ()
    """The names under which results may be typed. Each also stands for its numbered repeats."""
    initiative: bool = False
    """Initiative rolls may be typed, as `WHO=…`."""
    question: bool = False
    """It answers, changes nothing, and is no step."""
    letter: str = ""
    aka: tuple[str, ...] = ()
    example: str = ""
    rule: int = 0
    relative: bool = False
    """The keys of the sheet also take `+=` and `-=`."""

    def carry_out(self, act: "Act") -> None:
        if self.run is None:
            raise TypeError(f"{self.name} is run by the fight itself, and not on a scene")
        self.run(act)

    def usage(self, most_keys: int = 8) -> str:
        """
        >>> Verb("hold", "", None, keys=(BY,), flags=(FORCE,)).usage()
        'hold [by=WHO] [force]'
        """
        hints = (f'"{word.kind.hint}"' if word.quoted else word.kind.hint_on_screen() for word in self.words)
        words = [f"[{hint}]" if word.optional else hint for word, hint in zip(self.words, hints, strict=True)]
        keys = [f"[{key.names_on_screen()[0]}={key.kind.hint_on_screen()}]" for key in self.keys]
        if len(keys) > most_keys:
            keys = [*keys[:3], _("[key=value…]")]
        if self.words and self.words[-1].rest:  # Keys after it would be part of it.
            words, keys = [*words[:-1], *keys], words[-1:]
        flags = [f"[{typed_name(flag.key)}]" for flag in self.flags]
        return translated_hint(" ".join([typed_name(self.name), *words, *keys, *flags]))


def action_verb(
    name: str,
    summary: str,
    run: "Callable[[Act], None]",
    *words: Param,
    flags: tuple[Flag, ...] = (),
    aka: tuple[str, ...] = (),
    example: str = "",
    rule: int = 0,
) -> Verb:
    """Something that the one whose turn it is does, or another with `by=`."""
    return Verb(name, summary, run, words, (BY,), (*flags, FORCE), aka=aka, example=example, rule=rule)


@frozen
class Adjustment:
    """A `key+=text` or `key-=text`. What the text means depends on the value that it changes."""

    key: str
    sign: int
    text: str


@frozen
class Command:
    verb: Verb
    values: Mapping[str, Value] = Factory(dict)
    flags: frozenset[str] = frozenset()
    typed: Mapping[str, Typed] = Factory(dict)
    """Results of real dice, by the name of the roll."""
    texts: Mapping[str, str] = Factory(dict)
    """Each `key=value` as it was written."""
    spelling: Mapping[str, str] = Factory(dict)
    """The words in each place, as they were written."""
    quoted: frozenset[str] = frozenset()
    """The places whose words were in quotes."""
    sheet: Mapping[str, Value] = Factory(dict)
    """The values given for fields of the sheet."""
    adjustments: tuple[Adjustment, ...] = ()
