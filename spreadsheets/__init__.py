"""Reads a table from a CSV or .xlsx file, as people and their programs save it.

A command describes its columns in a `header.Layout`, and reads the rows through a `sheet.Sheet`.
The sheet's `notation` then reads amounts and dates. Whatever is ambiguous is refused, with advice.
Nothing here knows what the rows are about.
"""
