"""attrs' `frozen`, with one `repr` for all: compiling one for each class costs the start about 10 ms."""

from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _describe(record: Any) -> str:
    values = (f"{field.name}={getattr(record, field.name)!r}" for field in attrs.fields(type(record)))
    return f"{type(record).__name__}({', '.join(values)})"


if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(kind: Any = None, /, **options: Any) -> Any:
        def make(kind: Any) -> Any:
            kind.__repr__ = _describe
            return attrs.frozen(kind, repr=False, **options)

        return make(kind) if kind else make
