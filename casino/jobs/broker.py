"""Puts a job on Celery's queue, or says promptly why it cannot."""

import logging
from typing import Any

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError

from casino.refusals import Unavailable

logger = logging.getLogger(__name__)

# Bounds the backlog after an outage. A running worker always has a thread free to take a message.
MAX_WAITING = 20
TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}


def client(url: str) -> Celery:
    """An app that only sends. A message is just a job's name, so it needs none of the tasks."""
    return Celery(broker=url, set_as_current=False, fixups=[])


def send(app: Celery, name: str, *args: Any, **options: Any) -> None:
    """Queue a job, given `send_task`'s arguments. Reconnecting each time avoids stale sockets."""
    try:
        with app.connection_for_write(transport_options=TIMEOUTS) as connection:
            connection.ensure_connection(max_retries=0)
            queue = app.amqp.queues[app.conf.task_default_queue].bind(connection.default_channel)
            if queue.queue_declare().message_count >= MAX_WAITING:
                raise _could_not("no Celery worker is taking jobs")
            app.send_task(name, *args, connection=connection, retry=False, **options)
    except (KombuError, OSError, RedisError) as fault:
        logger.warning("Redis did not take the job %s: %s", name, fault)
        raise _could_not("Redis is unavailable") from fault


def _could_not(cause: str) -> Unavailable:
    return Unavailable("jobs_unavailable", f"The job could not be started: {cause}.")
