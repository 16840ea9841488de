from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def together(*requests):
    """Run each on a thread and a database connection of its own, all starting at one moment."""
    start = Barrier(len(requests))

    def run(request):
        try:
            connection.ensure_connection()
            start.wait(60)
            return request()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(run, requests))


def tally(answers):
    return Counter(it.status if it.status < 400 else it.refusal[1] for it in answers)
