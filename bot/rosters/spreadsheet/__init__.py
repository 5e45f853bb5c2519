"""A GM's roster, from CSV or a workbook."""
