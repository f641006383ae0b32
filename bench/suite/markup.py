"""Numbers and tables as Markdown."""

import math
from collections.abc import Iterable, Sequence

Row = Sequence[str]


def figure(value: float, digits: int = 3) -> str:
    """To that many significant digits, but with no more than three decimals."""
    if value == 0:
        return "0"
    return f"{value:,.{min(max(digits - 1 - math.floor(math.log10(abs(value))), 0), 3)}f}"


def millions(count: float) -> str:
    return figure(count / 1e6)


def in_words(count: float) -> str:
    for unit, name in ((1e9, "billion"), (1e6, "million")):
        if count >= unit:
            return f"{figure(count / unit)} {name}"
    return f"{count:,.0f}"


def span(values: Iterable[float], digits: int = 2) -> str:
    ordered = sorted(values)
    least, most = figure(ordered[0], digits), figure(ordered[-1], digits)
    return least if least == most else f"{least} to {most}"


def table(head: Row, rows: Sequence[Row], labels: int = 1) -> str:
    """The first `labels` columns are words, and the rest are numbers. With no rows, there is no table."""
    if not rows:
        return ""
    rule = "|" + "---|" * labels + "--:|" * (len(head) - labels)
    first, *rest = ("| " + " | ".join(row) + " |" for row in (head, *rows))
    return "\n".join((first, rule, *rest))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
