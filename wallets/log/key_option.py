"""The `--key` and `--witness` options of the commands with which outsiders check the house."""

from argparse import ArgumentParser

from django.core.management import CommandError

from casino import signing
from wallets.log import notes


def add_to(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--key",
        action="append",
        default=[],
        help="the house's public key, from GET /api/v1/signing-keys; repeat it for several",
    )


def add_witnesses_to(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--witness",
        action="append",
        default=[],
        metavar="VKEY",
        help="fail unless this witness cosigned the tree head; repeat it for several",
    )


def read_witnesses(typed: list[str]) -> list[notes.Key]:
    try:
        return [notes.witness_key(each) for each in typed]
    except notes.Malformed as fault:
        raise CommandError(f"--witness cannot be used. {fault}") from None


def read(typed: list[str]) -> list[str]:
    keys = [each.strip().strip('"').lower() for each in typed]
    if not all(map(signing.is_public_key, keys)):
        raise CommandError("--key takes 64 hex digits: a public_key from /api/v1/signing-keys.")
    return keys
