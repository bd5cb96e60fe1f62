"""Printing results as the tables of docs/performance.md, a row as soon as it is known."""

UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles: str) -> None:
    row(*titles)
    print("|---" * len(titles) + "|")


def duration(seconds: float) -> str:
    """In the largest unit that leaves at least 1."""
    unit = next((unit for unit, size in UNITS.items() if seconds >= size), "ns")
    amount = seconds / UNITS[unit]
    decimals = 0 if amount >= 100 else 1
    return f"{amount:,.{decimals}f} {unit}"


def ratio(value: float) -> str:
    decimals = 0 if value > 20 else 1
    return f"{value:,.{decimals}f}x"
