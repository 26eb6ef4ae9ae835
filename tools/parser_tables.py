"""Writes grammar/rules.tables.json, the LALR tables of grammar/rules.lark. Run it after a change to the grammar."""

import json
import pickle
from hashlib import sha256
from io import BytesIO
from typing import get_args

from lark import Lark

from riad.locations import grammar_dir
from riad.syntax.parser import TABLES, Start

grammar = (grammar_dir() / "rules.lark").read_bytes()
parser = Lark(grammar.decode(), parser="lalr", lexer="basic", start=list(get_args(Start)), propagate_positions=True)
parser.save(saved := BytesIO())
tables = {"grammar": sha256(grammar).hexdigest(), **pickle.loads(saved.getvalue())}
TABLES.write_text(json.dumps(tables, separators=(",", ":")) + "\n", encoding="utf-8", newline="\n")
