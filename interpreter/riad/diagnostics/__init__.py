"""Places in users' files, and what is wrong there."""

from riad.diagnostics.places import SourceFile, Span
from riad.diagnostics.report import (
    Code,
    Diagnostic,
    IllegalMove,
    Report,
    RiadError,
    RulesError,
    UsageError,
    did_you_mean,
)

__all__ = [
    "Code",
    "Diagnostic",
    "IllegalMove",
    "Report",
    "RiadError",
    "RulesError",
    "SourceFile",
    "Span",
    "UsageError",
    "did_you_mean",
]
