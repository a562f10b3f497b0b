"""Tables, the claims made about them, and their rendering. Nothing here knows of kNN."""

from .cells import Cell, rounded, setting
from .claims import Claim, Column, Verdict
from .tables import Section, Table

__all__ = ["Cell", "Claim", "Column", "Section", "Table", "Verdict", "rounded", "setting"]
