"""What the operations on numbers mean. Both engines and the constant folder follow these."""

from __future__ import annotations

from riad.ir.values import Fault, Items, bounded


def add(left: int, right: int) -> int:
    return bounded(left + right)


def subtract(left: int, right: int) -> int:
    return bounded(left - right)


def multiply(left: int, right: int) -> int:
    return bounded(left * right)


def modulo(number: int, divisor: int) -> int:
    return number % _not_zero(divisor)


def divide_down(number: int, divisor: int) -> int:
    return number // _not_zero(divisor)


def divide_up(number: int, divisor: int) -> int:
    return -(-number // _not_zero(divisor))


def _not_zero(divisor: int) -> int:
    if not divisor:
        raise Fault("this divides by 0")
    return divisor


def number_sum(numbers: Items) -> int:
    return bounded(sum(numbers))


def present(player: int, players: Items) -> int:
    if player not in players:
        raise Fault("this player isn't in the game" if player else "this is `none`, where a player is needed")
    return player


def some_zone(slot: int) -> int:
    if not slot:
        raise Fault("no zone has been named here")
    return slot
