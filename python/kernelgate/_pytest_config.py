"""What pytest's configuration means for a file, found out without the time to import pytest."""

import configparser
import shlex
import tomllib
from pathlib import Path
from typing import Any

# In pytest's order, each with the section that makes it the project's configuration.
CONFIG_FILES = {
    "pytest.toml": "pytest",
    ".pytest.toml": "pytest",
    "pytest.ini": "pytest",
    ".pytest.ini": "pytest",
    "pyproject.toml": "tool.pytest",
    "tox.ini": "pytest",
    "setup.cfg": "tool:pytest",
}


def needs_pytest(file: Path) -> bool:
    root, _ = _configuration(file)
    folders = (folder for folder in file.parents if folder.is_relative_to(root))
    has_conftest = any((folder / "conftest.py").is_file() for folder in folders)
    return has_conftest or (file.is_file() and b"autouse" in file.read_bytes())


def python_path(file: Path) -> list[str]:
    root, settings = _configuration(file)
    folders = settings.get("pythonpath", [])
    folders = shlex.split(folders) if isinstance(folders, str) else folders
    return [str(root / folder) for folder in folders]


def _configuration(file: Path) -> tuple[Path, dict[str, Any]]:
    for folder in file.parents:
        for name, section in CONFIG_FILES.items():
            if (folder / name).is_file():
                settings = _read_section(folder / name, section)
                if settings is not None or "pytest" in name:
                    return folder, settings or {}
    return Path(file.anchor), {}


def _read_section(file: Path, section: str) -> dict[str, Any] | None:
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    if "pytest" not in text:
        return None
    if file.suffix != ".toml":
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(text, str(file))
        return dict(parser[section]) if section in parser else None
    table = tomllib.loads(text)
    for key in section.split("."):
        table = table.get(key, {})
    return table.get("ini_options", table) or None
