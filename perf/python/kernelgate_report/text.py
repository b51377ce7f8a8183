"""How figures and names are written."""

UNITS = {"gflops": "GFLOPS", "gbps": "GB/s", "us": "us"}


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"


def percent(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.0f}%" if value >= 9.95 else f"{value:.1f}%"


def reference_title(name: str) -> str:
    return {"cublas": "cuBLAS", "cupy": "CuPy", "device_copy": "device copy"}.get(name, name)


def four_digits(value: float) -> str:
    """As in a baseline."""
    return f"{value:,.0f}" if value >= 999.95 else f"{value:#.4g}"


def change_text(change: float | None) -> str:
    """A change of speed. Past 25% a percentage hides its size: -83% is six times as long."""
    if change is None or change <= -1:
        return ""
    if change < -0.25:
        return f"takes {1 / (1 + change):.1f} times as long"
    if change > 0.25:
        return f"{1 + change:.1f} times as fast"
    return f"{change:+.1%}" if abs(change) >= 0.0005 else "0.0%"
