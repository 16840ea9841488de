"""Run by each Python that a test starts. Garbage collection is a third of a short command."""

import atexit
import gc

gc.set_threshold(50_000)
atexit.register(gc.freeze)  # Or Python would search all that it has imported as it exits.
