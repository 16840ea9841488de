"""The pure middle of a move: no database, no clock and no chance, and no argument is changed.

`checks`, with `decisions`, refuses an order or lets it through. `outcome` asks for the funds, and
only then draws the cards and returns the rows to write. So no refusal can depend on a hidden card.
"""
