"""Markdown for GitHub in which other people's text stays text.

GitHub finds mentions, issue numbers and links after it has undone backslash escapes, but never
inside code. So whatever is not a plain word or number goes into a code span.
"""

import re
from dataclasses import replace

from kernelgate_report.table import Table

LONGEST_NAME = 300
LONGEST_PROSE = 1000  # a note may hold two commands
WORD_OR_COMMAND = re.compile(r"`(?P<command>[^`]+)`(?P<stop>[,.:;]?)(?!\S)|\S+")
PLAIN_WORD = re.compile(
    r"\(?([A-Za-z]+('s)?|[+-]?[0-9][0-9,]*(\.[0-9]+)?[%x]?|[A-Z][0-9]+|->|GB/s|%)[,.:;)]*"
)


def _one_line(text: str, longest: int) -> str:
    cut = text if len(text) <= longest else text[:longest] + "…"
    return "".join(c if c.isprintable() else " " for c in cut).strip()


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: str, longest: int = LONGEST_NAME) -> str:
    line = _one_line(text, longest)
    fence, space = _backticks(line, 1), " " if "`" in line else ""
    return f"{fence}{space}{line}{space}{fence}" if line else ""


def _word(found: re.Match[str]) -> str:
    if found["command"]:
        return code(found["command"], LONGEST_PROSE) + found["stop"]
    word = found[0]
    if PLAIN_WORD.fullmatch(word):
        return word
    return code(word[:-1]) + word[-1] if word[-1] in ",:;" else code(word)


def prose(text: str) -> str:
    """At the start of a line, `1.` still opens a list, which is harmless."""
    return " ".join(map(_word, WORD_OR_COMMAND.finditer(_one_line(text, LONGEST_PROSE))))


def commands(lines: list[str]) -> str:
    text = "\n".join(lines)
    fence = _backticks(text, 3)
    return f"{fence}\n{text}\n{fence}"


def table(whole: Table, most: int) -> str:
    shown = replace(whole, rows=whole.rows[:most])
    text = shown.markdown(lambda cell: prose(cell).replace("|", r"\|"))
    return text.rstrip() + left_out(len(whole.rows) - most)


def bullets(items: list[str], most: int) -> str:
    return "\n".join(f"- {item}" for item in items[:most]) + left_out(len(items) - most)


def left_out(count: int) -> str:
    return f"\n\nAnd {count:,} more, in the run's artifacts." if count > 0 else ""


def folded(title: str, body: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
