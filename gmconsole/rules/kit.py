"""All that a game needs, in one place. These names are public: see "Add a game" in the manual."""

from gmconsole.commands.act import Act, check_alive, counts_actions
from gmconsole.commands.common.attack import attack_verb
from gmconsole.commands.common.check import check_verb
from gmconsole.commands.common.conditions import NumberOrDice
from gmconsole.commands.common.health import Amount, DamageAmount, check_curable
from gmconsole.commands.common.turns import START
from gmconsole.commands.common.use import TARGETS, targets_of, use_verb
from gmconsole.commands.game import Article, Game
from gmconsole.commands.verb import BY, FORCE, MOD, SEVERAL, TARGET, VS, WHO, Flag, Param, Verb, action_verb
from gmconsole.dice import Call, Dice, Parts, Roll, d20, parse_dice, pool_of, summed, target_die
from gmconsole.display.descriptions import describe_ability
from gmconsole.display.spans import signed_parts
from gmconsole.engine import abilities, ability_use, counters, effects, hands
from gmconsole.engine.checks import Attempt, Check
from gmconsole.engine.damage import Damage, rolled_parts
from gmconsole.engine.fighter import Fighter
from gmconsole.engine.ruleset import RuleSet
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.duration import Duration
from gmconsole.engine.schema.fields import Field, Option, Table, one_of
from gmconsole.engine.schema.tables import Row
from gmconsole.engine.schema.value_types import (
    Choice,
    DiceText,
    Either,
    Item,
    Kind,
    ListOf,
    Number,
    Side,
    Switch,
    Text,
    Who,
    Word,
)
from gmconsole.engine.turns.base import Turns, require_running
from gmconsole.engine.turns.chosen import Chosen
from gmconsole.engine.turns.clock import Clock, now
from gmconsole.engine.turns.rounds import Rounds
from gmconsole.engine.turns.sides import Sides
from gmconsole.engine.views import (
    Cell,
    Form,
    FormCell,
    FormRow,
    Health,
    Map,
    QueueNote,
    RoundSteps,
    SheetLine,
    Stage,
    Track,
    day_and_time,
    health_in_points,
    hours,
    time_of_day,
)
from gmconsole.i18n import N_, Refusal, Term, _, fold, ngettext, plural, unknown
from gmconsole.model.events import StageBegun
from gmconsole.model.limits import MAX_ABILITIES, MAX_NAME, YEAR_IN_DAYS, YEAR_IN_WEEKS
from gmconsole.model.state import PARTY, Ability, Counter, Effect, Pyramid, Status, Tier, Value, Values
from gmconsole.model.step import Entry

__all__ = [
    "BY",
    "FORCE",
    "MAX_ABILITIES",
    "MAX_NAME",
    "MOD",
    "N_",
    "PARTY",
    "SEVERAL",
    "START",
    "TARGET",
    "TARGETS",
    "VS",
    "WHO",
    "YEAR_IN_DAYS",
    "YEAR_IN_WEEKS",
    "Ability",
    "Act",
    "Amount",
    "Article",
    "Attempt",
    "Call",
    "Cell",
    "Check",
    "Choice",
    "Chosen",
    "Clock",
    "Counter",
    "Damage",
    "DamageAmount",
    "Dice",
    "DiceText",
    "Duration",
    "Effect",
    "Either",
    "Entry",
    "Field",
    "Fighter",
    "Flag",
    "Form",
    "FormCell",
    "FormRow",
    "Game",
    "Health",
    "Item",
    "Kind",
    "ListOf",
    "Map",
    "Number",
    "NumberOrDice",
    "Option",
    "Param",
    "Parts",
    "Pyramid",
    "QueueNote",
    "Refusal",
    "Roll",
    "RoundSteps",
    "Rounds",
    "Row",
    "RuleSet",
    "Scene",
    "SheetLine",
    "Side",
    "Sides",
    "Stage",
    "StageBegun",
    "Status",
    "Switch",
    "Table",
    "Term",
    "Text",
    "Tier",
    "Track",
    "Turns",
    "Value",
    "Values",
    "Verb",
    "Who",
    "Word",
    "_",
    "abilities",
    "ability_use",
    "action_verb",
    "attack_verb",
    "check_alive",
    "check_curable",
    "check_verb",
    "counters",
    "counts_actions",
    "d20",
    "day_and_time",
    "describe_ability",
    "effects",
    "fold",
    "hands",
    "health_in_points",
    "hours",
    "ngettext",
    "now",
    "one_of",
    "parse_dice",
    "plural",
    "pool_of",
    "require_running",
    "rolled_parts",
    "signed_parts",
    "summed",
    "target_die",
    "targets_of",
    "time_of_day",
    "unknown",
    "use_verb",
]
