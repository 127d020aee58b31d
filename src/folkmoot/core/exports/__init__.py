"""Tables as people export them: CSV, TSV, JSON Lines or a JSON array."""

from folkmoot.core.exports.margins import drop_totals, is_total
from folkmoot.core.exports.reading import Source, read_table
from folkmoot.core.exports.table import Cell, Row, Table

__all__ = ["Cell", "Row", "Source", "Table", "drop_totals", "is_total", "read_table"]
