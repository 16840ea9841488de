"""The `--key` option of the commands with which outsiders check the house."""

from argparse import ArgumentParser

from django.core.management import CommandError

from casino import signing


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--key",
        action="append",
        default=[],
        help="the house's public key, from GET /api/v1/signing-keys; repeat it for several",
    )


def read(typed: list[str]) -> list[str]:
    keys = [each.strip().strip('"').lower() for each in typed]
    if not all(map(signing.is_public_key, keys)):
        raise CommandError("--key takes 64 hex digits: a public_key from /api/v1/signing-keys.")
    return keys
