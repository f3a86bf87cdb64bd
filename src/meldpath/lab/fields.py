"""Hands out the fields of a proto one by one, and so knows which of them nobody has read."""

from functools import cache
from typing import Any

from meldpath.core.errors import InputError


class Fields:
    """The fields that are set in one message. `descriptor` is protobuf's account of its type."""

    def __init__(self, message: Any, descriptor: Any) -> None:
        self.type_name = descriptor.name
        self.unread: dict[str, Any] = {}
        self.children: list[Fields] = []
        value: Any
        for name, repeated, inner_type in _layout(descriptor):
            if repeated:
                members = getattr(message, name)
                value = [members[i] for i in range(len(members))]  # Iterating is much slower.
                if inner_type:
                    value = [self._child(member, inner_type) for member in value]
            elif not inner_type:
                value = getattr(message, name)
            elif getattr(message, "has_" + name)():
                # Only now is it safe to look: asking for a message that is not there creates it.
                value = self._child(getattr(message, name), inner_type)
            else:
                continue
            if value:
                self.unread[name] = value

    def _child(self, message: Any, descriptor: Any) -> "Fields":
        self.children.append(Fields(message, descriptor))
        return self.children[-1]

    def __contains__(self, name: str) -> bool:
        return name in self.unread

    def take(self, name: str, default: Any = ()) -> Any:
        return self.unread.pop(name, default)

    def require_all_read(self) -> None:
        for name in self.unread:
            raise InputError(f"meldpath does not know the field {self.type_name}.{name}")
        for child in self.children:
            child.require_all_read()


@cache
def _layout(descriptor: Any) -> list[tuple[str, bool, Any]]:
    return [(field.name, field.is_repeated, field.message_type) for field in descriptor.fields]
