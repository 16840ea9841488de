from argparse import ArgumentParser
from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand
from django.db import transaction

from backoffice import policies
from backoffice.models import MoneyRequest
from casino import database
from casino.changes.models import ChangeRequest
from casino.event_log import events
from casino.event_log.models import Event
from casino.operators.models import HOUSE, OperatorKey
from casino.outbox import OperatorEvent
from casino.players.models import Token
from casino.refusals import Conflict
from free_bets.models import Grant
from games import seeds
from games.models import NextSeed, Round
from hosting import lost_protections, sequences
from hosting.kept_logs import KeptLogs
from play import moves, voids
from seamless.models import OperatorWallet, Transfer
from wallets import sealer
from wallets.log import witnesses
from wallets.models import Entry, Witness

REASON = "The database was restored from a backup."
# These models' ids must not be issued again, because operators' books, exports and links hold them.
EXPORTED_IDS = (ChangeRequest, Entry, Event, MoneyRequest, OperatorEvent, OperatorKey, Transfer)

SEAMLESS_ADVICE = """These operators hold their players' money: {operators}.
Their wallets may have taken calls since the backup, which this database lacks. Get each one's
transactions from the day of the backup on, and run: reconcile FILE --operator SLUG
Give each a new secret too, with rotate_wallet_secret. docs/seamless.md says what to do next."""
FREE_BETS_ADVICE = """Free bets are now off in the policies of: {operators}.
Cancel each issue whose total reconcile finds extra, and then turn them on again."""
WITNESS_ADVICE = """The public log has a new origin, which these witnesses do not know: {names}.
Tell their operators why, and ask them to follow it in place of the old one. Until they do, proofs
have no cosignature."""
GAP_WARNING = """WARNING: EXCLUSIONS, BLOCKS AND ERASURES MADE AFTER {since} MAY BE MISSING.
{gaps}
Before any server starts, get each node's log from before that time, and run:
    after_restore --log FILE
Failing that, have staff and operators redo them. Operators were sent player.excluded,
player.changed and player.erased events."""


class Command(BaseCommand):
    help = (
        "Makes a restored database safe to play on: seeds that were secret in the backup may have "
        "been revealed since. Run it as the database's owner, before any server starts."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--log",
            action="append",
            default=[],
            metavar="FILE",
            help="a node's log, from which to put back lost exclusions, blocks and erasures; "
            "give one for each node",
        )

    def handle(self, *, log: list[str], **options: Any) -> None:
        database.require_migrated()
        unfinished = Round.objects.filter(ended_at=None)
        seeds.require_keys(unfinished)
        kept = KeptLogs(log, since=lost_protections.last_known_moment())

        with transaction.atomic():
            # Only the owner may move a sequence, so any other role fails here and changes nothing.
            for model in EXPORTED_IDS:
                sequences.skip_ahead(model)
            tokens, _ = Token.objects.all().delete()
            Session.objects.all().delete()
            sealer.start_new_epoch()
            witnesses.start_over()
            events.record("restore", by=events.SYSTEM, reason=REASON, operator=HOUSE)
            paused = _pause_free_bets()
        redrawn = seeds.redraw(NextSeed.objects.all())

        voided = 0
        for player_id, round_id in list(unfinished.values_list("player", "id")):
            try:
                voids.void(round_id, by=events.SYSTEM, reason=REASON)
                voided += 1
            except Conflict as refusal:
                # The balance does not cover the void. Finish the round instead, so that a player
                # who has learned its cards has no decision left to make.
                moves.time_out(player_id, round_id)
                self.stdout.write(f"Round {round_id} was finished, not voided. {refusal.detail}")
        self.stdout.write(
            f"Drew {redrawn} seeds anew, voided {voided} open rounds and revoked {tokens} tokens.\n"
            "Ids of entries and events go on after a gap. "
            "Older feed cursors no longer work. Revoke again any operator key, and repeat any "
            "limit or import, that dates from after the backup. "
            "Operators' webhooks are as they were at the backup."
        )
        if operators := ", ".join(sorted(OperatorWallet.objects.values_list("pk", flat=True))):
            self.stdout.write(SEAMLESS_ADVICE.format(operators=operators))
        if names := ", ".join(Witness.objects.values_list("name", flat=True)):
            self.stdout.write(f"{WITNESS_ADVICE.format(names=names)} {witnesses.introduction()}")
        if paused:
            self.stdout.write(FREE_BETS_ADVICE.format(operators=", ".join(paused)))
        self._put_back(kept)  # After the voids, since an open round stops an erasure.

    def _put_back(self, kept: KeptLogs) -> None:
        warn = self.style.WARNING
        self.stdout.write(f"\nThe database's last deal or event is of {kept.since}.")
        for path, end in kept.ends.items():
            self.stdout.write(f"{path} ends at {end}. Check that its node had stopped by then.")
        outcomes = lost_protections.put_back(kept.protections.values())
        # What needs a person comes last, where it is seen.
        for protection, why_not in sorted(outcomes, key=lambda it: bool(it[1])):
            refused = warn(f"NOT PUT BACK: {protection}. {why_not}")
            self.stdout.write(refused if why_not else f"Put back: {protection}.")
        if gaps := "\n".join(kept.gaps) if kept.ends else "No log was given.":
            self.stdout.write(warn(GAP_WARNING.format(since=kept.since, gaps=gaps)))


def _pause_free_bets() -> list[str]:
    """A wallet takes one total for a grant. If it has that already, a replay would win nothing."""
    unended = Grant.objects.filter(ended_at=None, currency__play_money=False)
    at_risk = unended.filter(operator__seamless=True, operator__free_bets=True)
    operators = sorted(at_risk.values_list("operator", flat=True).distinct())
    for slug in operators:
        policies.change(slug, {"free_bets": False}, by=events.SYSTEM, reason=REASON)
    return operators
