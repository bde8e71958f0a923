"""Every event and every field of a step comes back from its text as it was, whatever the model gains."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

import attrs
import pytest
import tomli

from gmconsole.i18n import N_
from gmconsole.model import events as ev
from gmconsole.model.step import Step
from gmconsole.storage.saves.codec import plain_step, step_from
from gmconsole.storage.saves.errors import SaveFormatError
from gmconsole.storage.saves.layout import step_text

SIMPLE = {str: ['é"\\[x]', "b"], int: [-7, 0], bool: [True, False]}
VARIANTS = range(6)


def sample(kind, variant):
    """A value of that type. Over all `VARIANTS`, each member of each union gets its turn."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return parts[variant % len(parts)]
    if origin in (Union, UnionType):
        members = [part for part in parts if part is not NoneType]
        return sample(members[variant % len(members)], variant)
    if origin is tuple:
        return (sample(parts[0], variant), sample(parts[0], variant + 1))
    if origin is Mapping:
        return {"ключ x": sample(parts[1], variant), "b": sample(parts[1], variant + 1)}
    if attrs.has(kind):
        return kind(**{field.name: sample(field.type, variant) for field in attrs.fields(kind)})
    return SIMPLE[kind][variant % 2]


def read_back(step):
    table = tomli.loads(step_text(1, plain_step(step, ())))["step"]["1"]
    del table["end"]
    return step_from(1, table, ())


@pytest.mark.parametrize("kind", get_args(ev.Event), ids=lambda kind: kind.__name__)
def test_each_event_with_every_field_set(kind):
    step = Step(1, "x", events=tuple(sample(kind, variant) for variant in VARIANTS))
    assert read_back(step) == step


def test_each_other_field_of_a_step():
    own = [it for it in attrs.fields(Step) if it.name not in ("number", "kind", "events", "redone")]
    for variant in VARIANTS:
        step = Step(1, **{field.name: sample(field.type, variant) for field in own})
        assert read_back(step) == step


def test_what_rules_put_on_a_sheet_is_written_plainly():
    change = ev.Changed("a", hidden=1, sheet={"aiming": True, "word": N_("dead"), "none": ()})
    (event,) = plain_step(Step(1, "x", events=(change,)), ())["events"]
    assert repr(event["sheet"]) == "{'aiming': 1, 'word': 'dead', 'none': []}"
    assert event["hidden"] is True


@pytest.mark.parametrize("value", [1.5, True, [1, "a"], [[1]], {"a": 1}])
def test_a_sheet_takes_no_other_kind_of_value(value):
    with pytest.raises(SaveFormatError, match="wrong kind"):
        step_from(1, {"command": "x", "events": [{"is": "changed", "who": "a", "sheet": {"k": value}}]}, ())


def test_a_form_and_a_game_file_keep_their_lines():
    step = Step(1, "add a\nadd b", events=(ev.FightChanged(game_file='format = 1\ntitle = "x"\n'),))
    assert read_back(step) == step
