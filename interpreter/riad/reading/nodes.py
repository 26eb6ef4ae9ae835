"""A YAML document as a tree that keeps every position. All scalars are text, as they were spelt."""

from __future__ import annotations

from dataclasses import dataclass, field

from riad.diagnostics import SourceFile, Span


@dataclass(frozen=True, eq=False)
class Scalar:
    """`origin` is the module that wrote the text, whose names it may use; "" for the game itself."""

    text: str
    span: Span
    origin: str = ""
    offsets: tuple[int, ...] | None = None  # file offset of each character, unless they run on from span.start

    def span_of(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        if self.offsets is None:
            return Span(self.span.source, self.span.start + start, self.span.start + end)
        if not self.offsets:
            return self.span
        last = len(self.offsets) - 1
        first = self.offsets[start] if start <= last else self.offsets[last] + 1
        after = self.offsets[min(end - 1, last)] + 1 if end > start else first
        return Span(self.span.source, first, max(first, after))

    @classmethod
    def standalone(cls, text: str, name: str) -> Scalar:
        """Text that comes from no file, such as a command-line argument."""
        return cls(text, Span(SourceFile(name, text), 0, len(text)))


@dataclass(frozen=True, eq=False)
class Sequence:
    items: tuple[Node, ...]
    span: Span


@dataclass(frozen=True, eq=False)
class Mapping:
    """`keys` holds each key as it was written, with its place."""

    span: Span
    entries: dict[str, Node] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)

    def scalar(self, key: str) -> Scalar | None:
        node = self.entries.get(key)
        return node if isinstance(node, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        node = self.scalar(key)
        return node.text if node else default

    def flag(self, key: str) -> bool:
        return self.text(key).lower() in ("true", "yes", "on")

    def mapping(self, key: str) -> Mapping:
        """The mapping under a key; an empty one if there is none."""
        node = self.entries.get(key)
        return node if isinstance(node, Mapping) else Mapping(self.span)

    def listed(self, key: str) -> tuple[Node, ...]:
        """The items under a key, where one item may stand without its list."""
        node = self.entries.get(key)
        if node is None:
            return ()
        return node.items if isinstance(node, Sequence) else (node,)

    def scalars(self, key: str) -> list[Scalar]:
        return [node for node in self.listed(key) if isinstance(node, Scalar)]

    def mappings(self) -> list[tuple[str, Scalar, Mapping]]:
        """The entries that are mappings, each with its key."""
        return [(name, self.keys[name], node) for name, node in self.entries.items() if isinstance(node, Mapping)]


Node = Scalar | Sequence | Mapping
