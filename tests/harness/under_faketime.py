"""Works round two faults of libfaketime 0.9.10. `clock` installs a copy as `sitecustomize`."""

import os
import select
import signal
import time

plain_fork = os.fork


def sleep(seconds):
    """Python's own fails with EINVAL when the monotonic clock is left alone."""
    select.select([], [], [], seconds)


def fork():
    """If another thread was reading the clock, the child inherits a lock that nobody will free."""
    while True:
        hear, tell = os.pipe()
        try:
            if not (child := plain_fork()):
                time.time()
                os.write(tell, b"well")
                return 0
            if select.select([hear], [], [], 2)[0]:
                return child
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        finally:
            os.close(hear)
            os.close(tell)


if __name__ == "sitecustomize":
    time.sleep, os.fork = sleep, fork
