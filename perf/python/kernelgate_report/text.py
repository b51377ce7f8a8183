"""The rounded figures and the titles of the pictures and of the tables beside them."""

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
