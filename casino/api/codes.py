"""Every error code. A test checks this list against the source, and against docs/api.md."""

BY_STATUS = {
    400: (
        *("parse_error", "bad_request", "unknown_host", "unknown_field", "duplicate_field"),
        *("required", "null", "blank", "invalid", "invalid_choice", "does_not_exist"),
        *("not_a_list", "min_value", "max_value", "max_decimal_places"),
        *("min_length", "max_length", "max_string_length"),
        *(
            "stake_below_minimum",
            "stake_above_maximum",
            "stake_off_step",
            "main_bet_missing",
            "duplicate_bet",
            "too_many_boxes",
        ),
        *("currency_not_offered", "play_money_only", "real_money_only"),
        *("password_too_short", "password_too_common", "wrong_password"),
        *("null_characters_not_allowed", "surrogate_characters_not_allowed"),
        "url_not_allowed",
    ),
    401: ("not_authenticated", "authentication_failed"),
    403: (
        *("player_blocked", "self_excluded", "vip_only", "limit_reached", "registration_closed"),
        "scope_missing",
    ),
    404: ("not_found",),
    405: ("method_not_allowed",),
    408: ("request_timeout",),
    409: (
        *("insufficient_funds", "balance_too_large", "nothing_to_refill", "payment_cancelled"),
        *("round_in_progress", "action_not_allowed", "commitment_changed", "nothing_to_rebet"),
        *("table_closed", "deal_too_soon", "rules_changed"),
        *("reminder_due", "session_limits_required", "session_limits_fixed"),
        *("idempotency_conflict", "username_taken", "cursor_expired", "not_sealed_yet"),
        *("player_has_money", "player_erased", "request_waiting", "request_declined"),
        *("too_many_webhooks", "wallet_at_operator", "free_bet_unavailable", "grant_cancelled"),
    ),
    413: ("body_too_large",),
    415: ("unsupported_media_type",),
    429: ("throttled",),
    431: ("headers_too_large",),
    500: ("error",),
    503: (
        *("database_unavailable", "server_busy", "answer_overdue", "node_unavailable"),
        *("seed_key_missing", "seed_mismatch", "not_migrated", "guard_missing"),
        "wallet_unavailable",
    ),
}
