"""Dice as people write them: reading the notation, rolling it, and its exact chances."""

from crawltracker.rules.dice.notation import AMOUNT, parse_labelled, parse_roll, plain_die
from crawltracker.rules.dice.prose import roll_within
from crawltracker.rules.dice.rolls import Roll

__all__ = ["AMOUNT", "Roll", "parse_labelled", "parse_roll", "plain_die", "roll_within"]
