"""What the audit checks, one subject to a module. A check only reads, and adds to a `Report`.

`reading`, `scope` and `keys` hold what they share. The package above decides when they run.
"""
