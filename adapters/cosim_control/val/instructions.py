"""Reads one line of a program."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from cosim_control.val.errors import ValError
from cosim_control.val.expressions import Location, Real, Words

CONFIGURATIONS = {
    "LEFTY": ("righty", False),
    "RIGHTY": ("righty", True),
    "BELOW": ("above", False),
    "ABOVE": ("above", True),
    "NOFLIP": ("flip", False),
    "FLIP": ("flip", True),
}
FIRST_INPUT, FIRST_SOFT_SIGNAL, LAST_SIGNAL = 1001, 2001, 2999
_BARE = {"OPENI", "CLOSEI", "OPEN", "CLOSE", "READY", "BREAK", "ELSE", "END", "DO", "RETURN"}
_BARE |= {"PAUSE", "STOP", "HALT", *CONFIGURATIONS}
_WITH_ARGUMENTS = {"MOVE", "MOVES", "APPRO", "APPROS", "DEPART", "DEPARTS", "DELAY", "SPEED", "SET"}
_WITH_ARGUMENTS |= {"HERE", "SHIFT", "FOR", "WHILE", "UNTIL", "IF", "GOTO", "CALL", "GOSUB", "WAIT"}
_WITH_ARGUMENTS |= {"SIGNAL", "DRIVE", "TOOL", "BASE", "TYPE", "PROMPT"}
_REMARK = re.compile(r"^(\s*\d*\s*)REMARK(?![\w.]).*", re.I)
_LAST_LABEL = 65535


@dataclass
class Instruction:
    line: int
    words: Words
    label: int | None = None
    name: str = ""
    """Empty for a line with none. An assignment is "=", and IF ... GOTO is "GOTO"."""
    arguments: list[Any] = field(default_factory=list)
    partner: int = -1
    """Where the label that it goes to stands, or the other end of its block."""


def read_instruction(text: str, line: int = 0) -> Instruction:
    """Raises ValError."""
    words = Words(_REMARK.sub(r"\1", text))
    instruction = Instruction(line, words)
    if words.peek().isdecimal():
        instruction.label = _label(words)
    if words.peek(1) == "=":
        name = words.target("real")
        words.take()
        instruction.name, instruction.arguments = "=", [name, words.real()]
    elif word := words.take():
        if word not in _BARE | _WITH_ARGUMENTS:
            close = get_close_matches(word, sorted(_BARE | _WITH_ARGUMENTS), 1, 0.75)
            hint = f". The nearest that is: {close[0]}" if close else ""
            raise ValError(f"the instruction {word} is not supported{hint}")
        instruction.name, *instruction.arguments = _parts(word, words)
    words.finish()
    return instruction


def _parts(name: str, words: Words) -> list[Any]:
    match name:
        case "MOVE" | "MOVES":
            return [name, words.location()]
        case "APPRO" | "APPROS":
            location = words.location()
            words.expect(",", "BY")
            return [name, location, words.real()]
        case "DEPART" | "DEPARTS" | "DELAY" | "UNTIL":
            return [name, words.real()]
        case "SPEED":
            return [name, words.real(), words.accept("MMPS", "IPS"), bool(words.accept("ALWAYS"))]
        case "SET":
            target = words.target("location")
            words.expect("=")
            return [name, target, words.location()]
        case "HERE":
            return [name, words.target("location")]
        case "SHIFT":
            target = words.name("the name of a transformation")
            words.reads.add(("location", target))
            shifted: Location = words.shift(lambda scope: scope.location(target))
            return ["SET", target, shifted]
        case "FOR":
            counter = words.target("real")
            words.expect("=")
            first = words.real()
            words.expect("TO")
            return [
                name,
                counter,
                first,
                words.real(),
                words.real() if words.accept("STEP") else None,
            ]
        case "WHILE":
            condition = words.real()
            words.expect("DO")
            return [name, condition]
        case "IF":
            condition = words.real()
            if words.accept("GOTO"):
                return ["GOTO", _label(words), condition]
            words.expect("THEN", "GOTO")
            return [name, condition]
        case "GOTO":
            return [name, _label(words), None]
        case "CALL" | "GOSUB":
            return ["CALL", words.program()]
        case "WAIT":
            return [name, _awaited(words)]
        case "SIGNAL":
            return [name, words.signals()]
        case "DRIVE":
            values = [words.real()]
            for _ in range(2):
                words.expect(",")
                values.append(words.real())
            return [name, *values]
        case "TOOL":
            return [name, words.pose() if words.peek() else None]
        case "BASE":
            return [name, words.reals(4)]
        case "TYPE":
            items: list[str | Real] = []
            while words.accept(",") if items else words.peek():
                items.append(words.take()[1:-1] if words.peek().startswith('"') else words.real())
            return [name, items]
        case "PROMPT":
            if not words.peek().startswith('"'):
                raise words.unexpected("a text in quotes")
            question, names = words.take()[1:-1], []
            while words.accept(","):
                names.append(words.target("real"))
            return [name, question, names]
    return [name]


def _label(words: Words) -> int:
    if not words.peek().isdecimal() or int(words.peek()) > _LAST_LABEL:
        raise words.unexpected(f"a label from 0 to {_LAST_LABEL}")
    return int(words.take())


def _awaited(words: Words) -> Real:
    """Plain VAL waits for a bare input number, which as a condition would always be true."""
    is_negative = words.peek() == "-"
    if not words.peek(is_negative).isdecimal() or words.peek(is_negative + 1):
        return words.real()
    words.accept("-")
    channel = int(words.take())
    channel += (FIRST_INPUT - 1) * (channel < FIRST_INPUT)
    words.channels.add(channel)
    return lambda scope: -1.0 * scope.signal(-channel if is_negative else channel)
