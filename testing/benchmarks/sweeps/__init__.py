"""The entries of `sweep`, and the two sides that it times."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
