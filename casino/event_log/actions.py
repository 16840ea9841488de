"""Every action in the event log, and what it means.

The admin's filter and the OpenAPI document are made from this.
Stored events keep their actions for ever, so never rename one.
"""

ACTIONS = {
    # Players
    "player_created": "A player registered, or the operator added one",
    "player_changed": "A player was blocked or unblocked, or became or stopped being a VIP",
    "exclusion": "A player was self-excluded",
    "limit_set": "A player's limit was set, changed or lifted",
    "session_limits_set": "A player limited a play session",
    "sign_in_failed": "A player's sign-in failed",
    "player_unlocked": "A player's lockout was lifted",
    "password_changed": "A player chose a new password",
    "password_reset_allowed": "A reset code was made for a player",
    "signed_out_everywhere": "A player was signed out everywhere",
    "token_issued": "The operator was given a token and a launch link for a player",
    "player_exported": "All that is kept of a player was downloaded",
    "player_erased": "A player's name, external id and all text about them were erased",
    "round_link_made": "Staff or the operator made a link to one of a player's rounds",
    # Money
    "deposit": "Money was paid in",
    "withdrawal": "Money was paid out",
    "adjustment": "A balance was corrected, or a gift was made",
    "reversal": "A deposit or a withdrawal was undone",
    "payment_cancelled": "A payment was cancelled before it arrived",
    "payment_refused": "A payment, an adjustment or a reversal was refused",
    "void": "A round was undone",
    "large_win": "A round paid its currency's large win, or more",
    "approval_requested": "A money request began to wait for a second member of staff",
    "approval_given": "A money request was approved",
    "approval_declined": "A money request was declined",
    "approval_refused": "A money request was approved, but could not be carried out",
    # Free bets
    "free_bets_granted": "A player was given free bets",
    "free_bets_cancelled": "What was left of a player's free bets was cancelled",
    "promotion_requested": "Staff asked to give free bets to some players",
    "promotion_approved": "A second member of staff approved a promotion",
    "promotion_declined": "A promotion was declined",
    "promotion_refused": "A promotion was approved, but could no longer be given",
    "promotion_cancelled": "A promotion was stopped, and its free bets were cancelled",
    # The casino
    "table_added": "A table was added",
    "table_changed": "A table was edited, opened or closed",
    "limit_tier_added": "A limit tier was added",
    "limit_tier_changed": "A limit tier was edited",
    "tier_limit_added": "A tier was given limits in a currency",
    "tier_limit_changed": "A tier's minimum or maximum was changed",
    "tier_limit_removed": "A currency was taken off a tier",
    "currency_added": "A currency was added",
    "currency_changed": "A currency's chips, allowance, large win or threshold was changed",
    "rule_set_created": "A rule set was saved",
    "rules_changed": "A table was moved to another rule set",
    "closure_added": "A game, or the whole casino, was closed",
    "closure_lifted": "A game, or the whole casino, was reopened",
    "change_requested": "A change to tables or currencies began to wait for a second member",
    "change_approved": "A change request was approved, and the change was made",
    "change_declined": "A change request was declined",
    "change_refused": "A change request was approved too late: things had changed",
    # Assurance
    "drift": "A rule set's payouts left the band that its odds expect",
    "finding_acknowledged": "A finding of the audit was acknowledged",
    "text_erased": "An event's reason or address was erased",
    "job_requested": "A job was asked to run now",
    "restore": "The database was put back in service after a restore",
    "build_started": "A build of the code that deals and pays ran here for the first time",
    "witness_added": "A witness of the public log was added, or given a new URL",
    "witness_removed": "A witness was removed",
    # Staff and keys
    "staff_signed_in": "A member of staff signed in",
    "staff_sign_in_failed": "A sign-in to the admin failed",
    "staff_unlocked": "A member of staff's lockout was lifted",
    "staff_password_changed": "A member of staff's password was changed",
    "authenticator_added": "A member of staff set up an authenticator app",
    "authenticator_removed": "A member of staff's authenticator app was removed",
    "member_of_staff_added": "A member of staff was added",
    "member_of_staff_changed": "A member of staff's details, roles or access were changed",
    "group_added": "A role was added",
    "group_changed": "A role's name or permissions were changed",
    "handover_confirmed": "An account was confirmed to be in its owner's hands",
    "operator_added": "An operator was added",
    "operator_changed": "An operator's name, origins, tables or currencies were changed",
    "policy_changed": "An operator's policy was changed",
    "rates_set": "An operator's exchange rates for a day were set, corrected or removed",
    "operator_key_created": "An operator key was made",
    "operator_key_approved": "A second member of staff approved an operator key",
    "operator_key_revoked": "An operator key was revoked",
    # Webhooks
    "webhook_added": "An operator added a webhook",
    "webhook_removed": "A webhook was removed",
    "webhook_replayed": "A webhook's events were sent again",
    # Operators' own wallets
    "wallet_connected": "An operator's own wallet was given its URL, or a new one",
    "wallet_secret_rotated": "An operator's own wallet was given a new secret",
    "transfer_resent": "A transfer to an operator's wallet was sent again by staff",
    "transfer_settled": "A transfer to an operator's wallet was marked as settled by hand",
    "transfer_arrived_late": "A wallet took a transfer that staff had settled by hand",
}


def of_one_operator() -> list[str]:
    """The actions that concern one operator even when they have no player."""
    about = ("operator_", "payment_", "policy_", "promotion_", "rates_", "wallet_", "webhook_")
    return [action for action in ACTIONS if action.startswith(about)]


def in_words(action: str) -> str:
    # Django's name for a role is "group", and the stored actions took it from there.
    return action.replace("group_", "role_").replace("_", " ").capitalize()


def choices() -> list[tuple[str, str]]:
    return sorted(((action, in_words(action)) for action in ACTIONS), key=lambda it: it[1])
