"""Expressions in words: numbers, lists, costs and conditions."""

from __future__ import annotations

import re

from riad.ir import nodes as ir
from riad.ir.types import COST, COUNTED, FLAG, NUMBER, PLAYER, ListOf, Member, Type, ZoneOf
from riad.model import Kind, Site, Store, Thing
from riad.model.things import bare, in_words, module_of
from riad.phrasebook import inflected, listed, lower, say, template
from riad.reading.nodes import Mapping, Node, Sequence
from riad.syntax import tree
from riad.words.voice import Said, Voice, by_name, by_phrase, parameters_of, thing_words

_OPPOSITES = {"is": "is not", "in": "not in", "<": ">=", ">": "<="}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_SPELLINGS = {"==": "is", "!=": "is not"}
_LITERALS = ("true", "false", "none", "empty", "nothing", "player_count")


def words(node: tree.Expression, voice: Voice) -> str:
    return said(node, voice).words


def said(node: tree.Expression, voice: Voice) -> Said:
    if node not in voice.spoken:
        voice.spoken[node] = _said(node, voice, "and")
    return voice.spoken[node]


def _said(node: tree.Expression, voice: Voice, junction: str) -> Said:
    match node:
        case tree.Name(word=word) if word.text in voice.names and not voice.meaning(node.span):
            return voice.names[word.text]
        case tree.Dot(owner=tree.Name(word=tree.Word(text="this")), word=word) if voice.carrier:
            if own := field_words(voice.carrier, word.text, voice):
                return own
        case tree.List(items=items) if items:
            parts = [said(item, voice) for item in items]
            ids = listed([each.ids or each.words for each in parts], "or")
            return Said(listed([each.words for each in parts], junction), ids)
    if (thing := thing_in(node, voice)) and not isinstance(voice.meaning(node.span), Site):
        return Said(thing_words(thing), in_words(thing.entry))
    return Said(_words(node, voice))


def count_words(node: tree.Expression, voice: Voice) -> str:
    """A named number is given as it stands. Whatever changes it says so itself."""
    site = voice.meaning(node.span)
    return str(site.plain.value) if isinstance(site, Site) and site.plain else words(node, voice)


def written_words(node: Node, voice: Voice) -> str:
    """Of a YAML value."""
    if isinstance(node, Sequence):
        return template("things.comma").join(written_words(item, voice) for item in node.items)
    if isinstance(node, Mapping):  # a table's rows
        return "; ".join(f"{in_words(key)}: {written_words(each, voice)}" for key, each in node.entries.items())
    parsed = voice.model.trees.get(node)
    return words(parsed, voice) if isinstance(parsed, tree.Expression) else in_words(node.text)


def field_words(thing: Thing, name: str, voice: Voice) -> Said | None:
    """A field that holds a value, as it is printed on the component."""
    site = thing.kind.fields.get(name)
    if site is None or site.result is None or site.routine.sort != "function" or (site, thing) not in voice.model.cells:
        return None
    node, cell = voice.model.cells[site, thing]
    if not isinstance(cell, ir.Const):
        inner = voice.inside(site).knowing(**{site.parameters[0].name: say("things.it")})
        return Said(written_words(node, inner)) if node else None
    named = voice.model.things.get(ir.constant_word(cell) or 0) if isinstance(site.result, Member) else None
    return Said(constant_words(cell.value, site.result, voice), in_words(named.entry) if named else "")


def constant_words(value: object, type_: Type, voice: Voice) -> str:
    if isinstance(type_, ListOf) and isinstance(value, tuple):
        items = [constant_words(item, type_.item, voice) for item in value]
        return template("things.comma").join(items) or say("things.nothing")
    if isinstance(type_, Member) and isinstance(value, int) and value:
        return thing_words(voice.model.things[value])
    return voice.model.describe(value, type_)


def type_of(node: tree.Expression, voice: Voice) -> Type | None:
    return voice.checked(node)[1]


def thing_in(node: tree.Expression, voice: Voice) -> Thing | None:
    code, type_ = voice.checked(node)
    is_own = isinstance(node, tree.Name) and node.word.text == "this"
    is_thing = (isinstance(type_, Member) or type_ == COUNTED) and not is_own
    return voice.model.things.get(ir.constant_word(code) or 0) if is_thing else None


def filter_words(condition: tree.Expression, voice: Voice, name: str = "it") -> str:
    return words(condition, voice.knowing(**dict.fromkeys(("it", name), say("things.it"))))


def negated(node: tree.Expression, voice: Voice) -> str:
    match node:
        case tree.Not():
            return words(node.operand, voice)
        case tree.Binary() if opposite := _OPPOSITES.get(_SPELLINGS.get(node.operator.text, node.operator.text)):
            return _compared(node, opposite, voice)
        case tree.Binary(operator=tree.Word(text="or")):
            return say("values.neither", left=words(node.left, voice), right=words(node.right, voice))
        case tree.Call(callee=tree.Name(word=word), arguments=(tree.Each() | tree.NestedEach() as each,)) if (
            word.text in ("any", "all") and not voice.meaning(node.span)
        ):
            return _each(f"functions.not_{word.text}_each", each, voice)
        case tree.AnyTrue(items=tree.Each() | tree.NestedEach() as each):
            return _each("functions.not_any_each", each, voice)
    whole = words(node, voice)
    # A "not" put after the first verb would deny only the first part.
    is_simple = not any(each.format(first="", last="") in whole for each in map(template, ("things.and", "things.or")))
    is_simple = is_simple and "," not in whole and not isinstance(node, tree.Conditional)
    return inflected("negation", whole) if is_simple else say("values.not_all", condition=whole)


def arguments_of(node: tree.Expression, symbol: Site | Store, voice: Voice) -> tuple[dict[str, Said], str | None]:
    """The words for the parameters that are given, and for the player whose it is, if that isn't the acting one."""
    head, given = (node.callee, [*(node.arguments or ())]) if isinstance(node, tree.Call) else (node, [])
    wanted, owner, found = parameters_of(symbol), None, {}
    if isinstance(head, tree.Dot) and not (isinstance(symbol, Site) and symbol.sort == "branch"):
        own_type = type_of(head.owner, voice)
        name = next((name for name, type_ in wanted.items() if own_type in (type_, None)), None)
        if name and (own_type != PLAYER or len(given) < len(wanted)):
            found[name] = said(head.owner, voice)
        else:
            owner = words(head.owner, voice)
    names = (name for name in wanted if name not in found)
    found |= {name: _argument(argument, voice) for name, argument in zip(names, given, strict=False)}
    return found, owner


def _argument(node: tree.Expression, voice: Voice) -> Said:
    whole = said(node, voice)
    return Said(say("things.all", name=inflected("bare", whole.words))) if isinstance(node, tree.Every) else whole


def _words(node: tree.Expression, voice: Voice) -> str:
    match node:
        case tree.Number():
            return str(node.value)
        case tree.Name() | tree.My() | tree.Dot() | tree.Call():
            return _path(node, voice)
        case tree.Every(member=None):
            return _all_of(voice.meaning(node.span), node.word.text)
        case tree.Every(member=tree.Word(text=member)):
            return say("values.copies", thing=in_words(member))
        case tree.AnyTrue():
            return _function("any", (node.items,), voice)
        case tree.Negative(operand=tree.Number(value=value)):
            return str(-value)
        case tree.Negative():
            return say("values.negative", value=words(node.operand, voice))
        case tree.Not():
            return negated(node.operand, voice)
        case tree.Binary():
            return _binary(node, voice)
        case tree.Division(rounding=tree.Word(text=way)):
            plain = say("values.division", left=_whole(node.left, voice), right=_whole(node.right, voice), way=way)
            return _by_count(node, "1", voice) or plain
        case tree.Range():
            return say("values.range", low=words(node.low, voice), high=words(node.high, voice))
        case tree.AmountOf():
            return _amount(node, voice)
        case tree.AnyOf():
            return _any_of(node, voice)
        case tree.Conditional():
            parts = {key: words(getattr(node, key), voice) for key in ("condition", "then", "otherwise")}
            return say("values.only_if" if parts["otherwise"] in ("0", say("things.nothing")) else "values.if", **parts)
        case tree.Each() | tree.NestedEach():
            return _each("values.each", node, voice)
        case tree.Where():
            condition, source = filter_words(node.condition, voice), words(node.source, voice)
            own = say("things.its", name="")
            if condition.startswith(own):
                return say("values.whose", list=source, rest=condition.removeprefix(own))
            return say("values.where", list=source, condition=condition)
        case tree.Sorted() | tree.Best():
            order = node.extreme.text if isinstance(node, tree.Best) else "descending" if node.descending else "sorted"
            return say(f"values.{order}", list=words(node.source, voice), key=filter_words(node.key, voice))
        case tree.Can():
            from riad.words.steps import clause

            return say("values.can", steps=clause((node.step,), voice))
    return say("things.nothing")


def _all_of(kind: object, name: str) -> str:
    return say("things.the", name=inflected("plural", lower(kind.title) if isinstance(kind, Kind) else in_words(name)))


def _path(node: tree.Name | tree.My | tree.Dot | tree.Call, voice: Voice) -> str:
    symbol, head = voice.meaning(node.span), node.callee if isinstance(node, tree.Call) else node
    name = head.word.text if isinstance(head, tree.Name | tree.My | tree.Dot) else ""
    owner = words(head.owner, voice) if isinstance(head, tree.Dot) else say("things.you")
    if isinstance(symbol, Kind):
        return _all_of(symbol, name)
    if isinstance(symbol, Site | Store):
        whole = _declared(node, symbol, voice)
        index = (node.arguments or ())[len(parameters_of(symbol)) :] if isinstance(node, tree.Call) else ()
        if index and type_of(index[0], voice) == NUMBER:
            return say("values.item", position=words(index[0], voice), list=whole)
        return whole
    if isinstance(symbol, Thing):
        held = _owned(owner, voice.model.unit_words(symbol.id, None))
        return held if voice.model.is_score(symbol) else say("amounts.number_of", things=held)
    if isinstance(node, tree.Call):
        given = node.arguments or ()
        if type_of(head, voice) == PLAYER or name == "me":
            return say("amounts.held", owner=words(head, voice), unit=words(given[0], voice))
        if not name or name in voice.names:
            return say("values.item", position=words(given[0], voice), list=words(head, voice))
        return _function(name, (head.owner, *given) if isinstance(head, tree.Dot) else given, voice)
    if isinstance(node, tree.Dot):
        return _part(in_words(name), owner)
    if name == "this" and voice.carrier:
        return say("things.this", kind=lower(voice.carrier.kind.title))
    if name in ("me", "actor", "value", *_LITERALS):
        return say("things." + {"me": "you", "value": "so_far"}.get(name, name))
    return voice.that(name, type_of(node, voice))


def _owned(owner: str, name: str) -> str:
    pronoun = {say("things.you"): "things.your", say("things.it"): "things.its"}.get(owner, "things.owned")
    return say(pronoun, owner=owner, name=name)


def _part(name: str, owner: str) -> str:
    return _owned(owner, name) if owner == say("things.it") else say("things.part", name=name, owner=owner)


def is_term(site: Site) -> bool:
    """Whether players need a plain value's name, as when a module's tile speaks of it."""
    return bool(site.node.text("phrase") or (module_of(site.name) and site.hooks))


def _declared(node: tree.Expression, symbol: Site | Store, voice: Voice) -> str:
    given, owner = arguments_of(node, symbol, voice)
    code, type_ = voice.checked(node)
    if phrase := by_phrase(symbol, given, voice):
        return phrase.replace(say("things.your", name=""), _owned(owner, "")) if owner else phrase
    code = symbol.plain or code if isinstance(symbol, Site) else code
    is_nameless = isinstance(symbol, Site) and symbol.sort != "field" and not is_term(symbol)
    if isinstance(code, ir.Const) and type_ and type_ in (NUMBER, COST) and is_nameless:
        return voice.model.describe(code.value, type_)
    name, arguments = lower(symbol.title), [each.words for each in given.values()]
    if isinstance(symbol, Site) and symbol.sort == "field":
        name = by_name(symbol, dict([*given.items()][1:]))
        return say("values.is_flag", owner=arguments[0], name=name) if type_ == FLAG else _part(name, arguments[0])
    is_own = symbol.per_player if isinstance(symbol, Store) else owner or isinstance(node, tree.My)
    if type_ == FLAG and len(arguments) == 1 and not is_own:
        return say("values.is_flag", owner=arguments[0], name=name.removeprefix("is "))
    whole = _owned(owner or say("things.you"), name) if is_own else say("things.the", name=name)
    whole = say("things.keyed", name=whole, keys=listed(arguments)) if arguments else whole
    return say("values.holds", name=whole) if type_ == FLAG else whole


def _function(name: str, given: tuple[tree.Expression, ...], voice: Voice) -> str:
    arguments = [words(each, voice) for each in given]
    if name == "count" and len(given) == 1:
        return say("amounts.number_of", things=_counted(given[0], arguments[0], voice))
    if name in ("any", "all", "sum") and isinstance(given[0], tree.Each | tree.NestedEach):
        return _each(f"functions.{name}_each", given[0], voice)
    if name == "any" and type_of(given[0], voice) != ListOf(FLAG):
        return say("values.is_not_empty", list=arguments[0])
    if name in ("min", "max") and len(given) > 1:
        limit, value = sorted(arguments[:2], key=lambda each: not each.isdecimal())
        if len(given) == 2 and limit.isdecimal():
            return say("values.capped" if name == "min" else "values.floored", value=value, limit=limit)
        arguments = [listed(arguments)]
    phrase = template(f"functions.{name} {len(arguments)}") or template(f"functions.{name}")
    return phrase.format(*arguments) if phrase else _part(in_words(name), listed(arguments))


def _counted(node: tree.Expression, named: str, voice: Voice) -> str:
    """A deck is counted by the cards in it, but gates are counted themselves."""
    type_ = type_of(node, voice)
    item = type_.item if isinstance(type_, ListOf) else Member(type_.kind) if isinstance(type_, ZoneOf) else None
    is_place = isinstance(node, tree.Name | tree.My | tree.Dot) and not re.search(r"\ws\b(?<!\bits)", named)
    if is_place and isinstance(item, Member) and item.kind in voice.model.kinds:
        return say("things.inside", things=inflected("plural", voice.noun(bare(item.kind), item)), place=named)
    return named


def _each(key: str, node: tree.Each | tree.NestedEach, voice: Voice) -> str:
    if isinstance(node, tree.NestedEach):
        item = _each(key, node.outer, voice)
    else:
        item = words(node.item, voice.knowing(**{node.word.text: say("things.it")}))
    return say(key, item=item, list=words(node.source, voice.knowing(**{node.word.text: say("things.it")})))


def _binary(node: tree.Binary, voice: Voice) -> str:
    sign, type_ = _SPELLINGS.get(node.operator.text, node.operator.text), type_of(node.left, voice)
    if sign in _OPPOSITES:
        return _compared(node, sign, voice)
    if _is_sum_of_costs(node, voice):
        return listed([words(each, voice) for each in _terms(node, voice)])
    if sign == "*" and (each := _by_count(node, "", voice)):
        return each
    left, right = ((_whole if sign in ("*", "mod") else words)(each, voice) for each in (node.left, node.right))
    if sign == "and":
        left, right = (
            say("values.either", options=part) if isinstance(each, tree.Binary) and each.operator.text == "or" else part
            for each, part in ((node.left, left), (node.right, right))
        )
    if sign in "+-" and (type_ == COST or isinstance(type_, ListOf | ZoneOf)):
        key = "values.joined" if sign == "+" else "amounts.less" if type_ == COST else "values.without"
        return say(key, left=left, right=right)
    if sign == "+" and left.isdecimal():
        right = _by_count(node.right, "1", voice) or right
    return say(f"values.{sign}", left=left, right=right)


def _is_sum_of_costs(node: tree.Binary, voice: Voice) -> bool:
    is_cost = isinstance(node.right, tree.AmountOf | tree.AnyOf) or type_of(node.right, voice) == COST
    return is_cost and node.operator.text in ("and", "+")


def _terms(node: tree.Expression, voice: Voice) -> list[tree.Expression]:
    if isinstance(node, tree.Binary) and _is_sum_of_costs(node, voice):
        return [*_terms(node.left, voice), *_terms(node.right, voice)]
    return [node]


def _whole(node: tree.Expression, voice: Voice) -> str:
    """Where brackets would stand."""
    if isinstance(node, tree.Binary) and node.operator.text in "+-" and type_of(node, voice) == NUMBER:
        return say(f"values.whole {node.operator.text}", left=words(node.left, voice), right=words(node.right, voice))
    return words(node, voice)


def _compared(node: tree.Binary, sign: str, voice: Voice) -> str:
    left, right = _whole(node.left, voice), _whole(node.right, voice)
    if node.right.span.text.lower() == "empty" and sign in ("is", "is not"):
        return say("values.is_empty" if sign == "is" else "values.is_not_empty", list=left)
    return say(f"values.{sign}", left=left, right=right)


def _figure(node: tree.Expression, voice: Voice) -> str:
    """A value that is a plain number, as that number, whatever it is called."""
    site = voice.meaning(node.span) if isinstance(node, tree.Name) else None
    if isinstance(site, Site) and site.result == NUMBER and isinstance(site.plain, ir.Const):
        return str(site.plain.value)
    return words(node, voice)


def _by_count(node: tree.Expression, one: str, voice: Voice, unit: Thing | None = None) -> str | None:
    """A number that goes by a count, as "2 for each of your gates"."""
    size, name = None, ""
    match node:
        case tree.Binary(operator=tree.Word(text="*")):
            factor, node = sorted((node.left, node.right), key=lambda each: not _figure(each, voice).isdecimal())
            one = _figure(factor, voice)
            name = "" if one == words(factor, voice) else words(factor, voice)
        case tree.Division(rounding=tree.Word(text="down")):
            size, node = words(node.right, voice), node.left
        case tree.Division():
            return None
    counting, whole = say("amounts.number_of", things=""), words(node, voice)
    if not (whole.startswith(counting) and one.isdecimal()) or isinstance(node, tree.Binary):
        return None
    amount = say("amounts.so_many", count=one, unit=voice.model.unit_words(unit.id, int(one))) if unit else one
    amount = say("amounts.named", amount=amount, name=name) if name else amount
    key = "amounts.for_every" if size else "amounts.for_each"
    return say(key, amount=amount, size=size, things=say("things.the", name=whole.removeprefix(counting)))


def _amount(node: tree.AmountOf, voice: Voice) -> str:
    count, unit = node.count, thing_in(node.unit, voice)
    if isinstance(count, tree.Binary) and type_of(count.left, voice) == COST:  # `price + 1 coin`
        part = _amount(tree.AmountOf(node.span, count.right, node.unit), voice)
        return say(
            "values.joined" if count.operator.text == "+" else "amounts.less", left=words(count.left, voice), right=part
        )
    number = count_words(count, voice)
    is_plain = number.lstrip("-").isdecimal()
    if unit is None:
        return say(
            "amounts.so_many_of" if is_plain else "amounts.as_many_of", count=number, unit=words(node.unit, voice)
        )
    name = voice.model.unit_words(unit.id, 1 if number == "1" else None)
    key = "amounts.so_many" if is_plain else "amounts.as_many"
    return _by_count(count, "1", voice, unit) or say(key, count=number, unit=name)


def _any_of(node: tree.AnyOf, voice: Voice) -> str:
    count = count_words(node.count, voice)
    if isinstance(node.units, tree.List):
        units = _said(node.units, voice, "or").words
        return say("amounts.one_of", units=units) if count == "1" else say("amounts.any_of", count=count, units=units)
    units = inflected("bare", words(node.units, voice))
    if not count.isdecimal():
        return say("amounts.any_many", count=count, units=units)
    return say("amounts.any", count=count, units=inflected("singular", units) if count == "1" else units)
