"""From a file to a tree of YAML nodes that keeps every position, checked against a schema."""

from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.reading.parser import parse_yaml
from riad.reading.repairs import read_document
from riad.reading.schemas import FORMAT, check_schema, plain_data
from riad.reading.sources import read_source, source_from_text

__all__ = [
    "FORMAT",
    "Mapping",
    "Node",
    "Scalar",
    "Sequence",
    "check_schema",
    "parse_yaml",
    "plain_data",
    "read_document",
    "read_source",
    "source_from_text",
]
