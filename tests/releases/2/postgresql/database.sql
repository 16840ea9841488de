SET check_function_bodies = false;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.backoffice_moneyrequest_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'backoffice_moneyrequest_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.backoffice_moneyrequest_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'backoffice_moneyrequest_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.bet_keeps_its_stake() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.round_id IS DISTINCT FROM OLD.round_id OR NEW.box IS DISTINCT FROM OLD.box OR NEW.spot IS DISTINCT FROM OLD.spot OR NEW.stake IS DISTINCT FROM OLD.stake THEN RAISE integrity_constraint_violation USING MESSAGE = 'bet_keeps_its_stake'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.cancellation_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'cancellation_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.change_is_decided_once() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.edits IS DISTINCT FROM OLD.edits OR NEW.risks IS DISTINCT FROM OLD.risks OR NEW.asked_by IS DISTINCT FROM OLD.asked_by OR NEW.created_at IS DISTINCT FROM OLD.created_at OR (OLD.status <> 'waiting' AND (NEW.status IS DISTINCT FROM OLD.status OR NEW.refusal IS DISTINCT FROM OLD.refusal OR NEW.decided_by_id IS DISTINCT FROM OLD.decided_by_id OR NEW.decided_at IS DISTINCT FROM OLD.decided_at)) OR (NEW.reason <> OLD.reason AND NOT (NEW.reason = '' AND EXISTS ( SELECT 1 FROM players_event WHERE action = 'change_requested' AND reason = ''))) THEN RAISE integrity_constraint_violation USING MESSAGE = 'change_is_decided_once'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.checkpoint_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'checkpoint_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.currency_keeps_its_meaning() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.code IS DISTINCT FROM OLD.code OR NEW.digits IS DISTINCT FROM OLD.digits OR NEW.play_money IS DISTINCT FROM OLD.play_money THEN RAISE integrity_constraint_violation USING MESSAGE = 'currency_keeps_its_meaning'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.ended_round_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF OLD.ended_at IS NOT NULL THEN RAISE integrity_constraint_violation USING MESSAGE = 'ended_round_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.ended_round_takes_no_bet() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF EXISTS ( SELECT 1 FROM games_round WHERE id = NEW.round_id AND ended_at IS NOT NULL) THEN RAISE integrity_constraint_violation USING MESSAGE = 'ended_round_takes_no_bet'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.entry_follows_the_one_before() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.balance - NEW.amount IS DISTINCT FROM ( CASE WHEN NEW.number = 1 THEN 0 ELSE ( SELECT balance FROM wallets_entry WHERE wallet_id = NEW.wallet_id AND number = NEW.number - 1 ) END) THEN RAISE integrity_constraint_violation USING MESSAGE = 'entry_follows_the_one_before'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.entry_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'entry_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.event_checkpoint_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'event_checkpoint_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.event_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.action IS DISTINCT FROM OLD.action OR NEW.actor IS DISTINCT FROM OLD.actor OR NEW.operator_id IS DISTINCT FROM OLD.operator_id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.before IS DISTINCT FROM OLD.before OR NEW.after IS DISTINCT FROM OLD.after OR (OLD.position IS NOT NULL AND (NEW.position IS DISTINCT FROM OLD.position OR NEW.text_hash IS DISTINCT FROM OLD.text_hash OR NEW.hash IS DISTINCT FROM OLD.hash)) OR ((NEW.reason IS DISTINCT FROM OLD.reason OR NEW.subject IS DISTINCT FROM OLD.subject OR OLD.position IS NOT NULL AND NEW.salt IS DISTINCT FROM OLD.salt) AND NOT (NEW.reason = '' AND NEW.salt IS NULL AND NEW.subject = (CASE WHEN OLD.action IN ('sign_in_failed', 'staff_sign_in_failed', 'staff_signed_in') THEN '' ELSE OLD.subject END) AND EXISTS (SELECT 1 FROM players_event WHERE subject = 'event ' || OLD.id AND action = 'text_erased'))) THEN RAISE integrity_constraint_violation USING MESSAGE = 'event_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.exclusion_never_shortened() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF OLD.excluded_until IS NOT NULL AND (NEW.excluded_until IS NULL OR NEW.excluded_until < OLD.excluded_until) THEN RAISE integrity_constraint_violation USING MESSAGE = 'exclusion_never_shortened'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_bet_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_bet_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_bet_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_bet_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_round_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_round_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_round_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_round_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_ruleset_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_ruleset_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_ruleset_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_ruleset_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_table_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_table_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_table_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_table_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_void_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_void_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.games_void_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'games_void_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.log_node_lies_in_the_tree() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF ((NEW.number + 1) << NEW.height) > (SELECT max(size) FROM wallets_log) THEN RAISE integrity_constraint_violation USING MESSAGE = 'log_node_lies_in_the_tree'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.log_node_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'log_node_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.log_only_grows() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.size < OLD.size OR (NEW.size = OLD.size AND NEW.edge IS DISTINCT FROM OLD.edge) THEN RAISE integrity_constraint_violation USING MESSAGE = 'log_only_grows'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.operator_keeps_its_kind_of_wallet() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.seamless IS DISTINCT FROM OLD.seamless THEN RAISE integrity_constraint_violation USING MESSAGE = 'operator_keeps_its_kind_of_wallet'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.operator_keeps_its_slug() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.slug IS DISTINCT FROM OLD.slug THEN RAISE integrity_constraint_violation USING MESSAGE = 'operator_keeps_its_slug'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.payment_names_its_operator() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.reference IS NOT NULL AND NOT EXISTS ( SELECT 1 FROM wallets_wallet w JOIN players_player p ON p.id = w.player_id WHERE w.id = NEW.wallet_id AND p.operator_id = NEW.reference_owner) THEN RAISE integrity_constraint_violation USING MESSAGE = 'payment_names_its_operator'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.player_keeps_its_operator() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.operator_id IS DISTINCT FROM OLD.operator_id OR NEW.test IS DISTINCT FROM OLD.test THEN RAISE integrity_constraint_violation USING MESSAGE = 'player_keeps_its_operator'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.players_event_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'players_event_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.players_event_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'players_event_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.players_eventcheckpoint_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'players_eventcheckpoint_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.players_eventcheckpoint_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'players_eventcheckpoint_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.players_operator_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'players_operator_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.players_operator_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'players_operator_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.request_is_decided_once() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.key IS DISTINCT FROM OLD.key OR NEW.kind IS DISTINCT FROM OLD.kind OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.subject IS DISTINCT FROM OLD.subject OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.asked_by_id IS DISTINCT FROM OLD.asked_by_id OR NEW.asked_by_key_id IS DISTINCT FROM OLD.asked_by_key_id OR (OLD.status <> 'waiting' AND (NEW.status IS DISTINCT FROM OLD.status OR NEW.refusal IS DISTINCT FROM OLD.refusal OR NEW.decided_by_id IS DISTINCT FROM OLD.decided_by_id OR NEW.decided_at IS DISTINCT FROM OLD.decided_at OR NEW.amount IS DISTINCT FROM OLD.amount)) OR (NEW.amount <> OLD.amount AND (OLD.kind <> 'void' OR NEW.status = 'waiting')) OR (NEW.reason <> OLD.reason AND NOT (NEW.reason = '' AND (EXISTS ( SELECT 1 FROM players_event event JOIN players_event erasure ON erasure.subject = 'event ' || event.id AND erasure.action = 'text_erased' WHERE event.subject = OLD.subject) OR EXISTS ( SELECT 1 FROM players_event WHERE player_id = OLD.player_id AND action = 'player_erased')))) THEN RAISE integrity_constraint_violation USING MESSAGE = 'request_is_decided_once'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.reversal_mirrors_its_entry() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.reverses_id IS NOT NULL AND NOT EXISTS ( SELECT 1 FROM wallets_entry WHERE id = NEW.reverses_id AND amount = -NEW.amount AND wallet_id = NEW.wallet_id AND house_account = NEW.house_account) THEN RAISE integrity_constraint_violation USING MESSAGE = 'reversal_mirrors_its_entry'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.round_keeps_its_deal() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.table_id IS DISTINCT FROM OLD.table_id OR NEW.rule_set_id IS DISTINCT FROM OLD.rule_set_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.key_id IS DISTINCT FROM OLD.key_id OR NEW.salt IS DISTINCT FROM OLD.salt OR NEW.commitment IS DISTINCT FROM OLD.commitment OR NEW.client_seed IS DISTINCT FROM OLD.client_seed OR NEW.idempotency_key IS DISTINCT FROM OLD.idempotency_key OR NEW.request_hash IS DISTINCT FROM OLD.request_hash THEN RAISE integrity_constraint_violation USING MESSAGE = 'round_keeps_its_deal'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.round_names_real_rows() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NOT EXISTS (SELECT 1 FROM games_table WHERE id = NEW.table_id) OR NOT EXISTS (SELECT 1 FROM games_ruleset WHERE id = NEW.rule_set_id) OR NOT EXISTS (SELECT 1 FROM wallets_currency WHERE code = NEW.currency_id) THEN RAISE integrity_constraint_violation USING MESSAGE = 'round_names_real_rows'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.rule_set_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'rule_set_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.seal_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'seal_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.seamless_transfer_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'seamless_transfer_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.seamless_transfer_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'seamless_transfer_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.settled_bet_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF OLD.result IS NOT NULL OR EXISTS ( SELECT 1 FROM games_round WHERE id = OLD.round_id AND ended_at IS NOT NULL) THEN RAISE integrity_constraint_violation USING MESSAGE = 'settled_bet_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.table_keeps_its_game() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF (SELECT game FROM games_ruleset WHERE id = NEW.rule_set_id) <> (SELECT game FROM games_ruleset WHERE id = OLD.rule_set_id) THEN RAISE integrity_constraint_violation USING MESSAGE = 'table_keeps_its_game'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.table_keeps_its_name() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.slug IS DISTINCT FROM OLD.slug THEN RAISE integrity_constraint_violation USING MESSAGE = 'table_keeps_its_name'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.transfer_is_settled_once() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF OLD.settled_at IS NOT NULL AND (NEW.state IS DISTINCT FROM OLD.state OR NEW.booked IS DISTINCT FROM OLD.booked OR NEW.settled_at IS DISTINCT FROM OLD.settled_at) THEN RAISE integrity_constraint_violation USING MESSAGE = 'transfer_is_settled_once'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.transfer_keeps_its_terms() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.id_provider IS DISTINCT FROM OLD.id_provider OR NEW.original_id_provider IS DISTINCT FROM OLD.original_id_provider OR NEW.operator_id IS DISTINCT FROM OLD.operator_id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.game IS DISTINCT FROM OLD.game OR NEW.round IS DISTINCT FROM OLD.round OR NEW.session IS DISTINCT FROM OLD.session OR NEW.kind IS DISTINCT FROM OLD.kind OR NEW.amount IS DISTINCT FROM OLD.amount OR NEW.finished IS DISTINCT FROM OLD.finished OR NEW.created_at IS DISTINCT FROM OLD.created_at THEN RAISE integrity_constraint_violation USING MESSAGE = 'transfer_keeps_its_terms'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.void_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.round_id IS DISTINCT FROM OLD.round_id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.actor IS DISTINCT FROM OLD.actor OR NEW.created_at IS DISTINCT FROM OLD.created_at OR NEW.reason <> '' OR NOT EXISTS ( SELECT 1 FROM players_event WHERE action = 'void' AND reason = '' AND replace(subject, '-', '') = replace(CAST(OLD.round_id AS text), '-', '') ) THEN RAISE integrity_constraint_violation USING MESSAGE = 'void_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallet_keeps_its_owner() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.clearing IS DISTINCT FROM OLD.clearing THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallet_keeps_its_owner'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallet_matches_its_last_entry() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.number < OLD.number OR NOT EXISTS ( SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.id AND number = NEW.number AND balance = NEW.balance AND staked = NEW.staked AND paid = NEW.paid AND deposited = NEW.deposited AND hash = NEW.hash) THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallet_matches_its_last_entry'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallet_starts_empty() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.number <> 0 OR NEW.balance <> 0 OR NEW.in_play <> 0 THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallet_starts_empty'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_cancellation_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_cancellation_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_cancellation_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_cancellation_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_checkpoint_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_checkpoint_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_checkpoint_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_checkpoint_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_currency_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_currency_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_currency_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_currency_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_entry_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_entry_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_entry_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_entry_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_log_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_log_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_log_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_log_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_lognode_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_lognode_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_lognode_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_lognode_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_seal_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_seal_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_seal_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_seal_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_sealer_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_sealer_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_sealer_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_sealer_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_wallet_never_deleted() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_wallet_never_deleted'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallets_wallet_never_truncated() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallets_wallet_never_truncated'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE TABLE public.audit_auditrun (
    id bigint NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    checkpoint bigint NOT NULL,
    entries bigint NOT NULL,
    rounds bigint NOT NULL,
    findings bigint NOT NULL,
    event_checkpoint bigint NOT NULL,
    events bigint NOT NULL,
    "full" boolean NOT NULL
);
ALTER TABLE public.audit_auditrun ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.audit_auditrun_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.audit_finding (
    id bigint NOT NULL,
    subject character varying(200) NOT NULL,
    problem text NOT NULL,
    found_at timestamp with time zone NOT NULL,
    acknowledged_at timestamp with time zone
);
ALTER TABLE public.audit_finding ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.audit_finding_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.audit_finishedpart (
    id bigint NOT NULL,
    number integer NOT NULL,
    outcome text NOT NULL,
    audit_id bigint NOT NULL
);
ALTER TABLE public.audit_finishedpart ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.audit_finishedpart_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.audit_openround (
    round uuid NOT NULL
);
CREATE TABLE public.audit_unfinishedaudit (
    id bigint NOT NULL,
    plan text NOT NULL,
    advanced_at timestamp with time zone NOT NULL
);
ALTER TABLE public.audit_unfinishedaudit ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.audit_unfinishedaudit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_group (
    id integer NOT NULL,
    name character varying(150) NOT NULL
);
ALTER TABLE public.auth_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_group_permissions (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.auth_group_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_permission (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    content_type_id integer NOT NULL,
    codename character varying(100) NOT NULL
);
ALTER TABLE public.auth_permission ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_permission_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.backoffice_moneyrequest (
    id bigint NOT NULL,
    key uuid NOT NULL,
    kind character varying(16) NOT NULL,
    amount bigint NOT NULL,
    subject character varying(128) NOT NULL,
    reason text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    status character varying(16) NOT NULL,
    refusal text NOT NULL,
    decided_at timestamp with time zone,
    asked_by_id bigint,
    currency_id character varying(8) NOT NULL,
    decided_by_id bigint,
    player_id uuid NOT NULL,
    asked_by_key_id bigint,
    CONSTRAINT nobody_approves_their_own CHECK (((decided_by_id IS NULL) OR ((status)::text = 'declined'::text) OR (NOT ((decided_by_id = asked_by_id) AND (decided_by_id IS NOT NULL))))),
    CONSTRAINT request_has_one_author CHECK ((((asked_by_id IS NOT NULL) AND (asked_by_key_id IS NULL)) OR ((asked_by_id IS NULL) AND (asked_by_key_id IS NOT NULL))))
);
ALTER TABLE public.backoffice_moneyrequest ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.backoffice_moneyrequest_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.changes_changerequest (
    id bigint NOT NULL,
    edits jsonb NOT NULL,
    risks jsonb NOT NULL,
    reason text NOT NULL,
    asked_by character varying(200) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    status character varying(16) NOT NULL,
    refusal text NOT NULL,
    decided_at timestamp with time zone,
    decided_by_id bigint
);
ALTER TABLE public.changes_changerequest ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.changes_changerequest_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_admin_log (
    id integer NOT NULL,
    action_time timestamp with time zone NOT NULL,
    object_id text,
    object_repr character varying(200) NOT NULL,
    action_flag smallint NOT NULL,
    change_message text NOT NULL,
    content_type_id integer,
    user_id bigint NOT NULL,
    CONSTRAINT django_admin_log_action_flag_check CHECK ((action_flag >= 0))
);
ALTER TABLE public.django_admin_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_admin_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);
ALTER TABLE public.django_content_type ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_content_type_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_migrations (
    id bigint NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp with time zone NOT NULL
);
ALTER TABLE public.django_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_session (
    session_key character varying(40) NOT NULL,
    session_data text NOT NULL,
    expire_date timestamp with time zone NOT NULL
);
CREATE TABLE public.games_bet (
    id bigint NOT NULL,
    box smallint NOT NULL,
    spot character varying(16) NOT NULL,
    stake bigint NOT NULL,
    result character varying(8),
    payout bigint,
    bonus bigint,
    settled_at timestamp with time zone,
    round_id uuid NOT NULL,
    CONSTRAINT bet_in_whole_units CHECK (((bonus = bonus) AND (payout = payout) AND (stake = stake) AND (payout >= 0) AND (stake > 0))),
    CONSTRAINT bet_settled_whole CHECK ((((bonus IS NULL) AND (payout IS NULL) AND (result IS NULL) AND (settled_at IS NULL)) OR ((NOT (result IS NULL)) AND (NOT (payout IS NULL)) AND (NOT (bonus IS NULL)) AND (NOT (settled_at IS NULL)))))
);
ALTER TABLE public.games_bet ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_bet_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_closure (
    id bigint NOT NULL,
    game character varying(32) NOT NULL,
    reason character varying(200) NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE public.games_closure ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_closure_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_nextseed (
    key_id character varying(16) NOT NULL,
    salt character varying(64) NOT NULL,
    commitment character varying(64) NOT NULL,
    player_id uuid NOT NULL,
    dealt bigint NOT NULL
);
CREATE TABLE public.games_round (
    key_id character varying(16) NOT NULL,
    salt character varying(64) NOT NULL,
    commitment character varying(64) NOT NULL,
    id uuid NOT NULL,
    client_seed character varying(64) NOT NULL,
    server_seed character varying(64),
    state jsonb NOT NULL,
    choices jsonb NOT NULL,
    to_come bigint NOT NULL,
    decisions jsonb NOT NULL,
    idempotency_key character varying(128),
    request_hash character varying(64),
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    currency_id character varying(8) NOT NULL,
    player_id uuid NOT NULL,
    rule_set_id bigint NOT NULL,
    table_id bigint NOT NULL,
    CONSTRAINT seed_stored_when_round_ends CHECK ((((ended_at IS NULL) AND (server_seed IS NULL)) OR ((ended_at IS NOT NULL) AND (server_seed IS NOT NULL))))
);
CREATE TABLE public.games_ruleset (
    id bigint NOT NULL,
    name character varying(100) NOT NULL,
    game character varying(32) NOT NULL,
    rules jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    edges jsonb NOT NULL
);
ALTER TABLE public.games_ruleset ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_ruleset_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_table (
    id bigint NOT NULL,
    slug character varying(64) NOT NULL,
    open boolean NOT NULL,
    vip_only boolean NOT NULL,
    min_deal_interval smallint NOT NULL,
    time_limit interval NOT NULL,
    rule_set_id bigint NOT NULL,
    tier_id bigint NOT NULL,
    name character varying(100),
    CONSTRAINT games_table_min_deal_interval_check CHECK ((min_deal_interval >= 0))
);
ALTER TABLE public.games_table ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_table_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_tier (
    id bigint NOT NULL,
    slug character varying(50) NOT NULL,
    stakes_class character varying(8) NOT NULL
);
ALTER TABLE public.games_tier ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_tier_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_tierlimit (
    id bigint NOT NULL,
    minimum bigint NOT NULL,
    maximum bigint NOT NULL,
    currency_id character varying(8) NOT NULL,
    tier_id bigint NOT NULL,
    CONSTRAINT limits_in_order CHECK (((minimum > 0) AND (minimum <= maximum)))
);
ALTER TABLE public.games_tierlimit ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_tierlimit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games_void (
    round_id uuid NOT NULL,
    reason text NOT NULL,
    actor character varying(200) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    player_id uuid
);
CREATE TABLE public.jobs_job (
    name character varying(100) NOT NULL,
    started_at timestamp with time zone,
    succeeded_at timestamp with time zone,
    error text NOT NULL
);
CREATE TABLE public.odds_bookmark (
    id bigint NOT NULL,
    "position" bigint NOT NULL,
    batches bigint NOT NULL
);
ALTER TABLE public.odds_bookmark ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.odds_bookmark_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.odds_tally (
    id bigint NOT NULL,
    rounds bigint NOT NULL,
    staked jsonb NOT NULL,
    paid jsonb NOT NULL,
    expected_paid double precision NOT NULL,
    variance double precision NOT NULL,
    swing double precision NOT NULL,
    alarmed boolean NOT NULL,
    currency_id character varying(8) NOT NULL,
    rule_set_id bigint NOT NULL,
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL,
    test boolean DEFAULT false NOT NULL
);
ALTER TABLE public.odds_tally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.odds_tally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.odds_uncounted (
    round_id uuid NOT NULL
);
CREATE TABLE public.operators_retry (
    id bigint NOT NULL,
    first_failed_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    event_id bigint NOT NULL,
    webhook_id uuid NOT NULL
);
ALTER TABLE public.operators_retry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.operators_retry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.operators_webhook (
    id uuid NOT NULL,
    url character varying(2000) NOT NULL,
    types jsonb,
    secret text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    busy_until timestamp with time zone,
    answering boolean NOT NULL,
    failed_at timestamp with time zone,
    failure character varying(200) NOT NULL,
    given_up bigint NOT NULL,
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL
);
CREATE TABLE public.otp_totp_totpdevice (
    id integer NOT NULL,
    name character varying(64) NOT NULL,
    confirmed boolean NOT NULL,
    key character varying(80) NOT NULL,
    step smallint NOT NULL,
    t0 bigint NOT NULL,
    digits smallint NOT NULL,
    tolerance smallint NOT NULL,
    drift smallint NOT NULL,
    last_t bigint NOT NULL,
    user_id bigint NOT NULL,
    throttling_failure_count integer NOT NULL,
    throttling_failure_timestamp timestamp with time zone,
    created_at timestamp with time zone,
    last_used_at timestamp with time zone,
    CONSTRAINT otp_totp_totpdevice_digits_check CHECK ((digits >= 0)),
    CONSTRAINT otp_totp_totpdevice_step_check CHECK ((step >= 0)),
    CONSTRAINT otp_totp_totpdevice_throttling_failure_count_check CHECK ((throttling_failure_count >= 0)),
    CONSTRAINT otp_totp_totpdevice_tolerance_check CHECK ((tolerance >= 0))
);
ALTER TABLE public.otp_totp_totpdevice ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.otp_totp_totpdevice_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.players_attempts (
    key character varying(64) NOT NULL,
    count integer NOT NULL,
    resets_at bigint NOT NULL
);
CREATE TABLE public.players_event (
    id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    action character varying(40) NOT NULL,
    actor character varying(200) NOT NULL,
    subject character varying(200) NOT NULL,
    reason text NOT NULL,
    before jsonb,
    after jsonb,
    player_id uuid,
    hash character varying(64),
    "position" bigint,
    salt character varying(32),
    text_hash character varying(64),
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL
);
ALTER TABLE public.players_event ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.players_eventcheckpoint (
    number bigint NOT NULL,
    "position" bigint NOT NULL,
    events_hash character varying(64) NOT NULL,
    ledger_checkpoint bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    signature jsonb NOT NULL
);
CREATE TABLE public.players_handover (
    id bigint NOT NULL,
    cause character varying(16) NOT NULL,
    password_mark character varying(64) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    confirmed_at timestamp with time zone,
    confirmed_by_id bigint,
    made_by_id bigint NOT NULL,
    member_id bigint NOT NULL
);
ALTER TABLE public.players_handover ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_handover_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.players_logo (
    operator_id character varying(40) NOT NULL,
    content bytea NOT NULL,
    media_type character varying(20) NOT NULL,
    digest character varying(64) NOT NULL
);
CREATE TABLE public.players_operator (
    slug character varying(40) NOT NULL,
    name character varying(100) NOT NULL,
    frame_origins jsonb NOT NULL,
    tables jsonb,
    currencies jsonb,
    created_at timestamp with time zone NOT NULL,
    seamless boolean DEFAULT false NOT NULL,
    colour character varying(7) DEFAULT ''::character varying NOT NULL,
    owns_limits boolean DEFAULT false NOT NULL
);
CREATE TABLE public.players_operatorevent (
    id bigint NOT NULL,
    "position" bigint,
    type character varying(32) NOT NULL,
    data jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL,
    player_id uuid NOT NULL
);
ALTER TABLE public.players_operatorevent ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_operatorevent_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.players_operatorkey (
    id bigint NOT NULL,
    digest character varying(64) NOT NULL,
    name character varying(100) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    asked_by character varying(200),
    last_used_at timestamp with time zone,
    scopes jsonb NOT NULL,
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL
);
ALTER TABLE public.players_operatorkey ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_operatorkey_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.players_player (
    id uuid NOT NULL,
    username character varying(150) NOT NULL,
    username_key text NOT NULL,
    password character varying(256) NOT NULL,
    external_id character varying(128),
    vip boolean NOT NULL,
    status character varying(16) NOT NULL,
    excluded_until timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    erased_at timestamp with time zone,
    external_id_hash character varying(64),
    test boolean DEFAULT false NOT NULL,
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL
);
CREATE TABLE public.players_staff (
    id bigint NOT NULL,
    password character varying(128) NOT NULL,
    last_login timestamp with time zone,
    is_superuser boolean NOT NULL,
    username character varying(150) NOT NULL,
    first_name character varying(150) NOT NULL,
    last_name character varying(150) NOT NULL,
    email character varying(254) NOT NULL,
    is_staff boolean NOT NULL,
    is_active boolean NOT NULL,
    date_joined timestamp with time zone NOT NULL,
    operator_id character varying(40),
    CONSTRAINT superuser_is_not_confined CHECK (((NOT is_superuser) OR (operator_id IS NULL)))
);
CREATE TABLE public.players_staff_groups (
    id bigint NOT NULL,
    staff_id bigint NOT NULL,
    group_id integer NOT NULL
);
ALTER TABLE public.players_staff_groups ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_staff_groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.players_staff ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_staff_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.players_staff_user_permissions (
    id bigint NOT NULL,
    staff_id bigint NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.players_staff_user_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_staff_user_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.players_token (
    id bigint NOT NULL,
    digest character varying(64) NOT NULL,
    kind character varying(16) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    player_id uuid NOT NULL,
    launch jsonb,
    session character varying(128)
);
ALTER TABLE public.players_token ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_token_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.seamless_launch (
    digest character varying(64) NOT NULL,
    path text NOT NULL,
    expires_at timestamp with time zone,
    operator_id character varying(40) NOT NULL
);
CREATE TABLE public.seamless_operatorwallet (
    operator_id character varying(40) NOT NULL,
    url character varying(2000) NOT NULL,
    secret text NOT NULL,
    old_secret text NOT NULL,
    old_secret_until timestamp with time zone
);
CREATE TABLE public.seamless_transfer (
    id bigint NOT NULL,
    id_provider uuid NOT NULL,
    original_id_provider uuid,
    id_operator character varying(128) NOT NULL,
    game character varying(64) NOT NULL,
    round uuid NOT NULL,
    round_operator character varying(128) NOT NULL,
    session character varying(128) NOT NULL,
    kind character varying(16) NOT NULL,
    amount bigint NOT NULL,
    finished boolean NOT NULL,
    state character varying(16) NOT NULL,
    booked boolean NOT NULL,
    balance bigint,
    tries integer NOT NULL,
    calls jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    settled_at timestamp with time zone,
    currency_id character varying(8) NOT NULL,
    operator_id character varying(40) NOT NULL,
    player_id uuid NOT NULL,
    CONSTRAINT transfer_in_whole_units CHECK ((amount = amount)),
    CONSTRAINT transfer_is_dated_once_settled CHECK ((((settled_at IS NULL) AND ((state)::text = ANY ((ARRAY['pending'::character varying, 'owed'::character varying, 'stuck'::character varying])::text[]))) OR ((NOT ((state)::text = ANY ((ARRAY['pending'::character varying, 'owed'::character varying, 'stuck'::character varying])::text[]))) AND (settled_at IS NOT NULL)))),
    CONSTRAINT transfer_sign_fits_its_kind CHECK ((((amount < 0) AND ((kind)::text = 'bet'::text) AND (original_id_provider IS NULL)) OR ((amount > 0) AND ((kind)::text = 'win'::text) AND (original_id_provider IS NULL)) OR ((NOT (amount = 0)) AND ((kind)::text = 'rollback'::text) AND (original_id_provider IS NOT NULL)) OR ((amount = 0) AND ((kind)::text = 'finish'::text) AND (original_id_provider IS NULL))))
);
ALTER TABLE public.seamless_transfer ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.seamless_transfer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_cancellation (
    id bigint NOT NULL,
    reference character varying(128) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL
);
ALTER TABLE public.wallets_cancellation ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_cancellation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_checkpoint (
    number bigint NOT NULL,
    "position" bigint NOT NULL,
    ledger_hash character varying(64) NOT NULL,
    house_balances jsonb NOT NULL,
    previous character varying(64) NOT NULL,
    created_at timestamp with time zone NOT NULL,
    signature jsonb NOT NULL
);
CREATE TABLE public.wallets_currency (
    code character varying(8) NOT NULL,
    digits smallint NOT NULL,
    play_money boolean NOT NULL,
    allowance bigint NOT NULL,
    large_win bigint,
    approval_above bigint,
    CONSTRAINT only_play_money_is_given_away CHECK (((allowance = 0) OR ((allowance > 0) AND play_money))),
    CONSTRAINT wallets_currency_digits_check CHECK ((digits >= 0))
);
CREATE TABLE public.wallets_daytotal (
    id bigint NOT NULL,
    day date NOT NULL,
    house_account character varying(80) NOT NULL,
    kind character varying(16) NOT NULL,
    amount jsonb NOT NULL,
    currency_id character varying(8) NOT NULL,
    operator_id character varying(40) DEFAULT 'house'::character varying NOT NULL,
    test boolean DEFAULT false NOT NULL
);
ALTER TABLE public.wallets_daytotal ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_daytotal_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_entry (
    id bigint NOT NULL,
    number bigint NOT NULL,
    balance bigint NOT NULL,
    staked bigint NOT NULL,
    paid bigint NOT NULL,
    deposited bigint NOT NULL,
    hash character varying(64) NOT NULL,
    kind character varying(16) NOT NULL,
    amount bigint NOT NULL,
    house_account character varying(80) NOT NULL,
    round uuid,
    box smallint,
    spot character varying(16),
    terms character varying(64),
    reference character varying(128),
    created_at timestamp with time zone NOT NULL,
    reverses_id bigint,
    wallet_id bigint NOT NULL,
    reference_owner character varying(40) DEFAULT 'house'::character varying,
    CONSTRAINT entry_in_whole_units CHECK (((amount = amount) AND (balance = balance) AND (deposited = deposited) AND (paid = paid) AND (staked = staked))),
    CONSTRAINT entry_names_its_cause CHECK (((((kind)::text = 'grant'::text) AND (reverses_id IS NULL)) OR (((kind)::text = ANY ((ARRAY['deposit'::character varying, 'withdrawal'::character varying, 'adjustment'::character varying, 'transfer'::character varying])::text[])) AND (reference IS NOT NULL) AND (reverses_id IS NULL)) OR ((NOT (round IS NULL)) AND (NOT (box IS NULL)) AND (NOT (spot IS NULL)) AND ((kind)::text = ANY ((ARRAY['stake'::character varying, 'payout'::character varying])::text[])) AND (reverses_id IS NULL)) OR (((kind)::text = 'reversal'::text) AND (reverses_id IS NOT NULL)))),
    CONSTRAINT entry_never_overdraws CHECK ((balance >= 0)),
    CONSTRAINT entry_sign_fits_its_kind CHECK ((((amount > 0) AND ((kind)::text = ANY ((ARRAY['grant'::character varying, 'deposit'::character varying, 'payout'::character varying])::text[]))) OR ((amount < 0) AND ((kind)::text = ANY ((ARRAY['withdrawal'::character varying, 'stake'::character varying])::text[]))) OR ((NOT (amount = 0)) AND ((kind)::text = ANY ((ARRAY['adjustment'::character varying, 'reversal'::character varying, 'transfer'::character varying])::text[])))))
);
ALTER TABLE public.wallets_entry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_entry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_limit (
    id bigint NOT NULL,
    kind character varying(8) NOT NULL,
    period character varying(8) NOT NULL,
    set_by character varying(8) NOT NULL,
    amount bigint NOT NULL,
    pending_amount bigint,
    pending_at timestamp with time zone,
    currency_id character varying(8) NOT NULL,
    player_id uuid NOT NULL
);
ALTER TABLE public.wallets_limit ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_limit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_log (
    id bigint NOT NULL,
    origin character varying(200) NOT NULL,
    size bigint NOT NULL,
    edge jsonb NOT NULL,
    CONSTRAINT there_is_one_log CHECK ((id = 1))
);
ALTER TABLE public.wallets_log ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_lognode (
    id bigint NOT NULL,
    height smallint NOT NULL,
    number bigint NOT NULL,
    hash bytea NOT NULL
);
ALTER TABLE public.wallets_lognode ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_lognode_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_seal (
    "position" bigint NOT NULL,
    fingerprint character varying(16) NOT NULL,
    entry_id bigint NOT NULL,
    CONSTRAINT positions_count_from_one CHECK (("position" > 0))
);
CREATE TABLE public.wallets_sealer (
    id bigint NOT NULL,
    epoch character varying(8) NOT NULL,
    "position" bigint NOT NULL,
    highest bigint NOT NULL,
    floor bigint NOT NULL,
    next_floor bigint NOT NULL,
    next_floor_after bigint NOT NULL
);
ALTER TABLE public.wallets_sealer ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_sealer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.wallets_wallet (
    id bigint NOT NULL,
    number bigint NOT NULL,
    balance bigint NOT NULL,
    staked bigint NOT NULL,
    paid bigint NOT NULL,
    deposited bigint NOT NULL,
    hash character varying(64) NOT NULL,
    in_play bigint NOT NULL,
    currency_id character varying(8) NOT NULL,
    player_id uuid NOT NULL,
    clearing boolean DEFAULT false NOT NULL,
    CONSTRAINT wallet_in_whole_units CHECK ((in_play = in_play)),
    CONSTRAINT wallet_never_negative CHECK (((balance >= 0) AND (in_play >= 0)))
);
ALTER TABLE public.wallets_wallet ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.wallets_wallet_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.audit_auditrun VALUES (1, '2024-03-03 12:00:00.123456+00', 24, 1, 24, 4, 0, 1, 6, false);
INSERT INTO public.audit_auditrun VALUES (2, '2024-03-03 12:00:00.123456+00', 24, 1, 24, 4, 0, 1, 6, true);
INSERT INTO public.audit_auditrun VALUES (3, '2024-03-03 12:31:00.123456+00', 69, 2, 45, 6, 0, 2, 44, false);
INSERT INTO public.audit_auditrun VALUES (4, '2024-03-03 12:31:00.123456+00', 69, 2, 69, 10, 0, 2, 50, true);
INSERT INTO public.audit_auditrun VALUES (5, '2024-03-03 13:01:00.123456+00', 69, 2, 0, 0, 0, 3, 12, false);
INSERT INTO public.audit_auditrun VALUES (6, '2024-03-03 13:01:00.123456+00', 69, 2, 69, 10, 0, 3, 62, true);
INSERT INTO public.auth_group VALUES (1, 'support');
INSERT INTO public.auth_group VALUES (2, 'cashier');
INSERT INTO public.auth_group VALUES (3, 'manager');
INSERT INTO public.auth_group VALUES (4, 'auditor');
INSERT INTO public.auth_group_permissions VALUES (1, 1, 1);
INSERT INTO public.auth_group_permissions VALUES (2, 1, 2);
INSERT INTO public.auth_group_permissions VALUES (3, 1, 3);
INSERT INTO public.auth_group_permissions VALUES (4, 1, 4);
INSERT INTO public.auth_group_permissions VALUES (5, 1, 5);
INSERT INTO public.auth_group_permissions VALUES (6, 1, 6);
INSERT INTO public.auth_group_permissions VALUES (7, 1, 7);
INSERT INTO public.auth_group_permissions VALUES (8, 1, 8);
INSERT INTO public.auth_group_permissions VALUES (9, 1, 9);
INSERT INTO public.auth_group_permissions VALUES (10, 1, 10);
INSERT INTO public.auth_group_permissions VALUES (11, 1, 11);
INSERT INTO public.auth_group_permissions VALUES (12, 1, 12);
INSERT INTO public.auth_group_permissions VALUES (13, 1, 13);
INSERT INTO public.auth_group_permissions VALUES (14, 1, 14);
INSERT INTO public.auth_group_permissions VALUES (15, 1, 15);
INSERT INTO public.auth_group_permissions VALUES (16, 1, 16);
INSERT INTO public.auth_group_permissions VALUES (17, 2, 1);
INSERT INTO public.auth_group_permissions VALUES (18, 2, 2);
INSERT INTO public.auth_group_permissions VALUES (19, 2, 3);
INSERT INTO public.auth_group_permissions VALUES (20, 2, 4);
INSERT INTO public.auth_group_permissions VALUES (21, 2, 5);
INSERT INTO public.auth_group_permissions VALUES (22, 2, 6);
INSERT INTO public.auth_group_permissions VALUES (23, 2, 7);
INSERT INTO public.auth_group_permissions VALUES (24, 2, 8);
INSERT INTO public.auth_group_permissions VALUES (25, 2, 9);
INSERT INTO public.auth_group_permissions VALUES (26, 2, 10);
INSERT INTO public.auth_group_permissions VALUES (27, 2, 11);
INSERT INTO public.auth_group_permissions VALUES (28, 2, 12);
INSERT INTO public.auth_group_permissions VALUES (29, 2, 13);
INSERT INTO public.auth_group_permissions VALUES (30, 2, 14);
INSERT INTO public.auth_group_permissions VALUES (31, 2, 15);
INSERT INTO public.auth_group_permissions VALUES (32, 2, 17);
INSERT INTO public.auth_group_permissions VALUES (33, 2, 18);
INSERT INTO public.auth_group_permissions VALUES (34, 3, 16);
INSERT INTO public.auth_group_permissions VALUES (35, 3, 17);
INSERT INTO public.auth_group_permissions VALUES (36, 3, 19);
INSERT INTO public.auth_group_permissions VALUES (37, 3, 20);
INSERT INTO public.auth_group_permissions VALUES (38, 3, 21);
INSERT INTO public.auth_group_permissions VALUES (39, 3, 22);
INSERT INTO public.auth_group_permissions VALUES (40, 3, 23);
INSERT INTO public.auth_group_permissions VALUES (41, 3, 24);
INSERT INTO public.auth_group_permissions VALUES (42, 3, 25);
INSERT INTO public.auth_group_permissions VALUES (43, 3, 26);
INSERT INTO public.auth_group_permissions VALUES (44, 3, 27);
INSERT INTO public.auth_group_permissions VALUES (45, 3, 28);
INSERT INTO public.auth_group_permissions VALUES (46, 3, 29);
INSERT INTO public.auth_group_permissions VALUES (47, 3, 30);
INSERT INTO public.auth_group_permissions VALUES (48, 3, 31);
INSERT INTO public.auth_group_permissions VALUES (49, 3, 32);
INSERT INTO public.auth_group_permissions VALUES (50, 3, 33);
INSERT INTO public.auth_group_permissions VALUES (51, 3, 34);
INSERT INTO public.auth_group_permissions VALUES (52, 3, 35);
INSERT INTO public.auth_group_permissions VALUES (53, 4, 19);
INSERT INTO public.auth_group_permissions VALUES (54, 3, 36);
INSERT INTO public.auth_group_permissions VALUES (55, 3, 37);
INSERT INTO public.auth_permission VALUES (1, 'Can view player', 1, 'view_player');
INSERT INTO public.auth_permission VALUES (2, 'Can view event', 2, 'view_event');
INSERT INTO public.auth_permission VALUES (3, 'Can view moneyrequest', 3, 'view_moneyrequest');
INSERT INTO public.auth_permission VALUES (4, 'Can view wallet', 4, 'view_wallet');
INSERT INTO public.auth_permission VALUES (5, 'Can view entry', 5, 'view_entry');
INSERT INTO public.auth_permission VALUES (6, 'Can view limit', 6, 'view_limit');
INSERT INTO public.auth_permission VALUES (7, 'Can view currency', 7, 'view_currency');
INSERT INTO public.auth_permission VALUES (8, 'Can view round', 8, 'view_round');
INSERT INTO public.auth_permission VALUES (9, 'Can view bet', 9, 'view_bet');
INSERT INTO public.auth_permission VALUES (10, 'Can view void', 10, 'view_void');
INSERT INTO public.auth_permission VALUES (11, 'Can view ruleset', 11, 'view_ruleset');
INSERT INTO public.auth_permission VALUES (12, 'Can view table', 12, 'view_table');
INSERT INTO public.auth_permission VALUES (13, 'Can view tier', 13, 'view_tier');
INSERT INTO public.auth_permission VALUES (14, 'Can view tierlimit', 14, 'view_tierlimit');
INSERT INTO public.auth_permission VALUES (15, 'Can view closure', 15, 'view_closure');
INSERT INTO public.auth_permission VALUES (16, 'Can change player', 1, 'change_player');
INSERT INTO public.auth_permission VALUES (17, 'Can deposit, withdraw and reverse payments', 3, 'pay');
INSERT INTO public.auth_permission VALUES (18, 'Can view reports and the dashboard''s figures', 3, 'view_reports');
INSERT INTO public.auth_permission VALUES (19, 'Can view everything', 3, 'view_everything');
INSERT INTO public.auth_permission VALUES (20, 'Can adjust balances', 3, 'adjust');
INSERT INTO public.auth_permission VALUES (21, 'Can void rounds', 3, 'void');
INSERT INTO public.auth_permission VALUES (22, 'Can change operatorkey', 16, 'change_operatorkey');
INSERT INTO public.auth_permission VALUES (23, 'Can add currency', 7, 'add_currency');
INSERT INTO public.auth_permission VALUES (24, 'Can change currency', 7, 'change_currency');
INSERT INTO public.auth_permission VALUES (25, 'Can add tier', 13, 'add_tier');
INSERT INTO public.auth_permission VALUES (26, 'Can change tier', 13, 'change_tier');
INSERT INTO public.auth_permission VALUES (27, 'Can add tierlimit', 14, 'add_tierlimit');
INSERT INTO public.auth_permission VALUES (28, 'Can change tierlimit', 14, 'change_tierlimit');
INSERT INTO public.auth_permission VALUES (29, 'Can add table', 12, 'add_table');
INSERT INTO public.auth_permission VALUES (30, 'Can change table', 12, 'change_table');
INSERT INTO public.auth_permission VALUES (31, 'Can add ruleset', 11, 'add_ruleset');
INSERT INTO public.auth_permission VALUES (32, 'Can add closure', 15, 'add_closure');
INSERT INTO public.auth_permission VALUES (33, 'Can delete closure', 15, 'delete_closure');
INSERT INTO public.auth_permission VALUES (34, 'Can change job', 17, 'change_job');
INSERT INTO public.auth_permission VALUES (35, 'Can change finding', 18, 'change_finding');
INSERT INTO public.auth_permission VALUES (36, 'Can change webhook', 19, 'change_webhook');
INSERT INTO public.auth_permission VALUES (37, 'Can change transfer', 20, 'change_transfer');
INSERT INTO public.auth_permission VALUES (38, 'Can add log entry', 21, 'add_logentry');
INSERT INTO public.auth_permission VALUES (39, 'Can change log entry', 21, 'change_logentry');
INSERT INTO public.auth_permission VALUES (40, 'Can delete log entry', 21, 'delete_logentry');
INSERT INTO public.auth_permission VALUES (41, 'Can view log entry', 21, 'view_logentry');
INSERT INTO public.auth_permission VALUES (42, 'Can add TOTP device', 22, 'add_totpdevice');
INSERT INTO public.auth_permission VALUES (43, 'Can change TOTP device', 22, 'change_totpdevice');
INSERT INTO public.auth_permission VALUES (44, 'Can delete TOTP device', 22, 'delete_totpdevice');
INSERT INTO public.auth_permission VALUES (45, 'Can view TOTP device', 22, 'view_totpdevice');
INSERT INTO public.auth_permission VALUES (46, 'Can add permission', 23, 'add_permission');
INSERT INTO public.auth_permission VALUES (47, 'Can change permission', 23, 'change_permission');
INSERT INTO public.auth_permission VALUES (48, 'Can delete permission', 23, 'delete_permission');
INSERT INTO public.auth_permission VALUES (49, 'Can view permission', 23, 'view_permission');
INSERT INTO public.auth_permission VALUES (50, 'Can add group', 24, 'add_group');
INSERT INTO public.auth_permission VALUES (51, 'Can change group', 24, 'change_group');
INSERT INTO public.auth_permission VALUES (52, 'Can delete group', 24, 'delete_group');
INSERT INTO public.auth_permission VALUES (53, 'Can view group', 24, 'view_group');
INSERT INTO public.auth_permission VALUES (54, 'Can add content type', 25, 'add_contenttype');
INSERT INTO public.auth_permission VALUES (55, 'Can change content type', 25, 'change_contenttype');
INSERT INTO public.auth_permission VALUES (56, 'Can delete content type', 25, 'delete_contenttype');
INSERT INTO public.auth_permission VALUES (57, 'Can view content type', 25, 'view_contenttype');
INSERT INTO public.auth_permission VALUES (58, 'Can add session', 26, 'add_session');
INSERT INTO public.auth_permission VALUES (59, 'Can change session', 26, 'change_session');
INSERT INTO public.auth_permission VALUES (60, 'Can delete session', 26, 'delete_session');
INSERT INTO public.auth_permission VALUES (61, 'Can view session', 26, 'view_session');
INSERT INTO public.auth_permission VALUES (62, 'Can add attempts', 27, 'add_attempts');
INSERT INTO public.auth_permission VALUES (63, 'Can change attempts', 27, 'change_attempts');
INSERT INTO public.auth_permission VALUES (64, 'Can delete attempts', 27, 'delete_attempts');
INSERT INTO public.auth_permission VALUES (65, 'Can view attempts', 27, 'view_attempts');
INSERT INTO public.auth_permission VALUES (66, 'Can add operator key', 16, 'add_operatorkey');
INSERT INTO public.auth_permission VALUES (67, 'Can delete operator key', 16, 'delete_operatorkey');
INSERT INTO public.auth_permission VALUES (68, 'Can view operator key', 16, 'view_operatorkey');
INSERT INTO public.auth_permission VALUES (69, 'Can add member of staff', 28, 'add_staff');
INSERT INTO public.auth_permission VALUES (70, 'Can change member of staff', 28, 'change_staff');
INSERT INTO public.auth_permission VALUES (71, 'Can delete member of staff', 28, 'delete_staff');
INSERT INTO public.auth_permission VALUES (72, 'Can view member of staff', 28, 'view_staff');
INSERT INTO public.auth_permission VALUES (73, 'Can add player', 1, 'add_player');
INSERT INTO public.auth_permission VALUES (74, 'Can delete player', 1, 'delete_player');
INSERT INTO public.auth_permission VALUES (75, 'Can erase player', 1, 'erase_player');
INSERT INTO public.auth_permission VALUES (76, 'Can add token', 29, 'add_token');
INSERT INTO public.auth_permission VALUES (77, 'Can change token', 29, 'change_token');
INSERT INTO public.auth_permission VALUES (78, 'Can delete token', 29, 'delete_token');
INSERT INTO public.auth_permission VALUES (79, 'Can view token', 29, 'view_token');
INSERT INTO public.auth_permission VALUES (80, 'Can add event', 2, 'add_event');
INSERT INTO public.auth_permission VALUES (81, 'Can change event', 2, 'change_event');
INSERT INTO public.auth_permission VALUES (82, 'Can delete event', 2, 'delete_event');
INSERT INTO public.auth_permission VALUES (83, 'Can view handover', 30, 'view_handover');
INSERT INTO public.auth_permission VALUES (84, 'Can add event checkpoint', 31, 'add_eventcheckpoint');
INSERT INTO public.auth_permission VALUES (85, 'Can change event checkpoint', 31, 'change_eventcheckpoint');
INSERT INTO public.auth_permission VALUES (86, 'Can delete event checkpoint', 31, 'delete_eventcheckpoint');
INSERT INTO public.auth_permission VALUES (87, 'Can view event checkpoint', 31, 'view_eventcheckpoint');
INSERT INTO public.auth_permission VALUES (88, 'Can add operator', 32, 'add_operator');
INSERT INTO public.auth_permission VALUES (89, 'Can change operator', 32, 'change_operator');
INSERT INTO public.auth_permission VALUES (90, 'Can delete operator', 32, 'delete_operator');
INSERT INTO public.auth_permission VALUES (91, 'Can view operator', 32, 'view_operator');
INSERT INTO public.auth_permission VALUES (92, 'Can view operator event', 33, 'view_operatorevent');
INSERT INTO public.auth_permission VALUES (93, 'Can view change request', 35, 'view_changerequest');
INSERT INTO public.auth_permission VALUES (94, 'Can add job', 17, 'add_job');
INSERT INTO public.auth_permission VALUES (95, 'Can delete job', 17, 'delete_job');
INSERT INTO public.auth_permission VALUES (96, 'Can view job', 17, 'view_job');
INSERT INTO public.auth_permission VALUES (97, 'Can add sealer', 36, 'add_sealer');
INSERT INTO public.auth_permission VALUES (98, 'Can change sealer', 36, 'change_sealer');
INSERT INTO public.auth_permission VALUES (99, 'Can delete sealer', 36, 'delete_sealer');
INSERT INTO public.auth_permission VALUES (100, 'Can view sealer', 36, 'view_sealer');
INSERT INTO public.auth_permission VALUES (101, 'Can add checkpoint', 37, 'add_checkpoint');
INSERT INTO public.auth_permission VALUES (102, 'Can change checkpoint', 37, 'change_checkpoint');
INSERT INTO public.auth_permission VALUES (103, 'Can delete checkpoint', 37, 'delete_checkpoint');
INSERT INTO public.auth_permission VALUES (104, 'Can view checkpoint', 37, 'view_checkpoint');
INSERT INTO public.auth_permission VALUES (105, 'Can delete currency', 7, 'delete_currency');
INSERT INTO public.auth_permission VALUES (106, 'Can add wallet', 4, 'add_wallet');
INSERT INTO public.auth_permission VALUES (107, 'Can change wallet', 4, 'change_wallet');
INSERT INTO public.auth_permission VALUES (108, 'Can delete wallet', 4, 'delete_wallet');
INSERT INTO public.auth_permission VALUES (109, 'Can add ledger entry', 5, 'add_entry');
INSERT INTO public.auth_permission VALUES (110, 'Can change ledger entry', 5, 'change_entry');
INSERT INTO public.auth_permission VALUES (111, 'Can delete ledger entry', 5, 'delete_entry');
INSERT INTO public.auth_permission VALUES (112, 'Can add day total', 38, 'add_daytotal');
INSERT INTO public.auth_permission VALUES (113, 'Can change day total', 38, 'change_daytotal');
INSERT INTO public.auth_permission VALUES (114, 'Can delete day total', 38, 'delete_daytotal');
INSERT INTO public.auth_permission VALUES (115, 'Can view day total', 38, 'view_daytotal');
INSERT INTO public.auth_permission VALUES (116, 'Can add player limit', 6, 'add_limit');
INSERT INTO public.auth_permission VALUES (117, 'Can change player limit', 6, 'change_limit');
INSERT INTO public.auth_permission VALUES (118, 'Can delete player limit', 6, 'delete_limit');
INSERT INTO public.auth_permission VALUES (119, 'Can add seal', 39, 'add_seal');
INSERT INTO public.auth_permission VALUES (120, 'Can change seal', 39, 'change_seal');
INSERT INTO public.auth_permission VALUES (121, 'Can delete seal', 39, 'delete_seal');
INSERT INTO public.auth_permission VALUES (122, 'Can view seal', 39, 'view_seal');
INSERT INTO public.auth_permission VALUES (123, 'Can add log', 40, 'add_log');
INSERT INTO public.auth_permission VALUES (124, 'Can change log', 40, 'change_log');
INSERT INTO public.auth_permission VALUES (125, 'Can delete log', 40, 'delete_log');
INSERT INTO public.auth_permission VALUES (126, 'Can view log', 40, 'view_log');
INSERT INTO public.auth_permission VALUES (127, 'Can add log node', 41, 'add_lognode');
INSERT INTO public.auth_permission VALUES (128, 'Can change log node', 41, 'change_lognode');
INSERT INTO public.auth_permission VALUES (129, 'Can delete log node', 41, 'delete_lognode');
INSERT INTO public.auth_permission VALUES (130, 'Can view log node', 41, 'view_lognode');
INSERT INTO public.auth_permission VALUES (131, 'Can view cancellation', 42, 'view_cancellation');
INSERT INTO public.auth_permission VALUES (132, 'Can change closure', 15, 'change_closure');
INSERT INTO public.auth_permission VALUES (133, 'Can add next seed', 43, 'add_nextseed');
INSERT INTO public.auth_permission VALUES (134, 'Can change next seed', 43, 'change_nextseed');
INSERT INTO public.auth_permission VALUES (135, 'Can delete next seed', 43, 'delete_nextseed');
INSERT INTO public.auth_permission VALUES (136, 'Can view next seed', 43, 'view_nextseed');
INSERT INTO public.auth_permission VALUES (137, 'Can delete limit tier', 13, 'delete_tier');
INSERT INTO public.auth_permission VALUES (138, 'Can change rule set', 11, 'change_ruleset');
INSERT INTO public.auth_permission VALUES (139, 'Can delete rule set', 11, 'delete_ruleset');
INSERT INTO public.auth_permission VALUES (140, 'Can delete table', 12, 'delete_table');
INSERT INTO public.auth_permission VALUES (141, 'Can add round', 8, 'add_round');
INSERT INTO public.auth_permission VALUES (142, 'Can change round', 8, 'change_round');
INSERT INTO public.auth_permission VALUES (143, 'Can delete round', 8, 'delete_round');
INSERT INTO public.auth_permission VALUES (144, 'Can delete tier limit', 14, 'delete_tierlimit');
INSERT INTO public.auth_permission VALUES (145, 'Can add void', 10, 'add_void');
INSERT INTO public.auth_permission VALUES (146, 'Can change void', 10, 'change_void');
INSERT INTO public.auth_permission VALUES (147, 'Can delete void', 10, 'delete_void');
INSERT INTO public.auth_permission VALUES (148, 'Can add bet', 9, 'add_bet');
INSERT INTO public.auth_permission VALUES (149, 'Can change bet', 9, 'change_bet');
INSERT INTO public.auth_permission VALUES (150, 'Can delete bet', 9, 'delete_bet');
INSERT INTO public.auth_permission VALUES (151, 'Can add drift bookmark', 44, 'add_bookmark');
INSERT INTO public.auth_permission VALUES (152, 'Can change drift bookmark', 44, 'change_bookmark');
INSERT INTO public.auth_permission VALUES (153, 'Can delete drift bookmark', 44, 'delete_bookmark');
INSERT INTO public.auth_permission VALUES (154, 'Can view drift bookmark', 44, 'view_bookmark');
INSERT INTO public.auth_permission VALUES (155, 'Can add uncounted round', 45, 'add_uncounted');
INSERT INTO public.auth_permission VALUES (156, 'Can change uncounted round', 45, 'change_uncounted');
INSERT INTO public.auth_permission VALUES (157, 'Can delete uncounted round', 45, 'delete_uncounted');
INSERT INTO public.auth_permission VALUES (158, 'Can view uncounted round', 45, 'view_uncounted');
INSERT INTO public.auth_permission VALUES (159, 'Can add drift tally', 46, 'add_tally');
INSERT INTO public.auth_permission VALUES (160, 'Can change drift tally', 46, 'change_tally');
INSERT INTO public.auth_permission VALUES (161, 'Can delete drift tally', 46, 'delete_tally');
INSERT INTO public.auth_permission VALUES (162, 'Can view drift tally', 46, 'view_tally');
INSERT INTO public.auth_permission VALUES (163, 'Can view webhook', 19, 'view_webhook');
INSERT INTO public.auth_permission VALUES (164, 'Can view webhook retry', 47, 'view_retry');
INSERT INTO public.auth_permission VALUES (165, 'Can view operator''s wallet', 48, 'view_operatorwallet');
INSERT INTO public.auth_permission VALUES (166, 'Can view launch', 49, 'view_launch');
INSERT INTO public.auth_permission VALUES (167, 'Can view transfer', 20, 'view_transfer');
INSERT INTO public.auth_permission VALUES (168, 'Can add audit run', 50, 'add_auditrun');
INSERT INTO public.auth_permission VALUES (169, 'Can change audit run', 50, 'change_auditrun');
INSERT INTO public.auth_permission VALUES (170, 'Can delete audit run', 50, 'delete_auditrun');
INSERT INTO public.auth_permission VALUES (171, 'Can view audit run', 50, 'view_auditrun');
INSERT INTO public.auth_permission VALUES (172, 'Can add finding', 18, 'add_finding');
INSERT INTO public.auth_permission VALUES (173, 'Can delete finding', 18, 'delete_finding');
INSERT INTO public.auth_permission VALUES (174, 'Can view finding', 18, 'view_finding');
INSERT INTO public.auth_permission VALUES (175, 'Can add round to audit again', 51, 'add_openround');
INSERT INTO public.auth_permission VALUES (176, 'Can change round to audit again', 51, 'change_openround');
INSERT INTO public.auth_permission VALUES (177, 'Can delete round to audit again', 51, 'delete_openround');
INSERT INTO public.auth_permission VALUES (178, 'Can view round to audit again', 51, 'view_openround');
INSERT INTO public.auth_permission VALUES (179, 'Can add unfinished audit', 52, 'add_unfinishedaudit');
INSERT INTO public.auth_permission VALUES (180, 'Can change unfinished audit', 52, 'change_unfinishedaudit');
INSERT INTO public.auth_permission VALUES (181, 'Can delete unfinished audit', 52, 'delete_unfinishedaudit');
INSERT INTO public.auth_permission VALUES (182, 'Can view unfinished audit', 52, 'view_unfinishedaudit');
INSERT INTO public.auth_permission VALUES (183, 'Can add finished part', 53, 'add_finishedpart');
INSERT INTO public.auth_permission VALUES (184, 'Can change finished part', 53, 'change_finishedpart');
INSERT INTO public.auth_permission VALUES (185, 'Can delete finished part', 53, 'delete_finishedpart');
INSERT INTO public.auth_permission VALUES (186, 'Can view finished part', 53, 'view_finishedpart');
INSERT INTO public.backoffice_moneyrequest VALUES (1, 'aa94dc84-bc77-4ace-805d-20912548f819', 'adjustment', -150, 'Adjustment-1', 'A correction', '2024-03-03 12:01:00.123456+00', 'done', '', NULL, 2, 'USD', NULL, '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', NULL);
INSERT INTO public.backoffice_moneyrequest VALUES (2, '9c5230d5-ce7c-4aaa-94e8-83d03aeb2b7c', 'adjustment', 50000, 'Adjustment-2', 'A correction', '2024-03-03 12:01:00.123456+00', 'waiting', '', NULL, 2, 'USD', NULL, '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', NULL);
INSERT INTO public.backoffice_moneyrequest VALUES (3, '8b50ed90-31de-4965-9b23-f37a0eda5592', 'void', 300, '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'A fault', '2024-03-03 12:01:00.123456+00', 'done', '', NULL, NULL, 'USD', NULL, '01a2c60f-1336-7f48-b28f-04303cce02fa', 3);
INSERT INTO public.backoffice_moneyrequest VALUES (4, '8eabf11b-2d05-4147-ac92-edf91d70f8ac', 'adjustment', 50000, 'Gift-1', 'A prize', '2024-03-03 13:01:00.123456+00', 'waiting', '', NULL, NULL, 'USD', NULL, '01a2c60f-10b5-7978-846b-8b86c0e62de7', 2);
INSERT INTO public.changes_changerequest VALUES (1, '[{"row": "[{\"model\": \"games.table\", \"pk\": 10, \"fields\": {\"slug\": \"three-card-poker-vip-high\", \"name\": null, \"tier\": 5, \"rule_set\": 3, \"open\": true, \"vip_only\": false, \"min_deal_interval\": 0, \"time_limit\": \"1 00:00:00\"}}]", "after": {"name": "Generous", "rule_set": 3, "confirmed": ["PAIRPLUS returns 109.0136%: it favours the player."], "house_edge": {"ante": "778809/20358520", "pairplus": "-498/5525"}}, "action": "rules_changed", "before": {"name": "Three Card Poker, house rules", "rule_set": 2, "house_edge": {"ante": "778809/20358520", "pairplus": "438/5525"}}, "delete": false, "subject": "three-card-poker-vip-high", "replaces": "[{\"model\": \"games.table\", \"pk\": 10, \"fields\": {\"slug\": \"three-card-poker-vip-high\", \"name\": null, \"tier\": 5, \"rule_set\": 2, \"open\": true, \"vip_only\": false, \"min_deal_interval\": 0, \"time_limit\": \"1 00:00:00\"}}]", "permission": "games.change_table"}]', '["At three-card-poker-vip-high, anyone could stake 50.00 to 1000.00 USD a bet under rule set 3, \"Generous\". PAIRPLUS returns 109.0136%: it favours the player."]', 'A promotion', 'staff:manager', '2024-03-03 12:01:00.123456+00', 'waiting', '', NULL, NULL);
INSERT INTO public.django_content_type VALUES (1, 'players', 'player');
INSERT INTO public.django_content_type VALUES (2, 'players', 'event');
INSERT INTO public.django_content_type VALUES (3, 'backoffice', 'moneyrequest');
INSERT INTO public.django_content_type VALUES (4, 'wallets', 'wallet');
INSERT INTO public.django_content_type VALUES (5, 'wallets', 'entry');
INSERT INTO public.django_content_type VALUES (6, 'wallets', 'limit');
INSERT INTO public.django_content_type VALUES (7, 'wallets', 'currency');
INSERT INTO public.django_content_type VALUES (8, 'games', 'round');
INSERT INTO public.django_content_type VALUES (9, 'games', 'bet');
INSERT INTO public.django_content_type VALUES (10, 'games', 'void');
INSERT INTO public.django_content_type VALUES (11, 'games', 'ruleset');
INSERT INTO public.django_content_type VALUES (12, 'games', 'table');
INSERT INTO public.django_content_type VALUES (13, 'games', 'tier');
INSERT INTO public.django_content_type VALUES (14, 'games', 'tierlimit');
INSERT INTO public.django_content_type VALUES (15, 'games', 'closure');
INSERT INTO public.django_content_type VALUES (16, 'players', 'operatorkey');
INSERT INTO public.django_content_type VALUES (17, 'jobs', 'job');
INSERT INTO public.django_content_type VALUES (18, 'audit', 'finding');
INSERT INTO public.django_content_type VALUES (19, 'operators', 'webhook');
INSERT INTO public.django_content_type VALUES (20, 'seamless', 'transfer');
INSERT INTO public.django_content_type VALUES (21, 'admin', 'logentry');
INSERT INTO public.django_content_type VALUES (22, 'otp_totp', 'totpdevice');
INSERT INTO public.django_content_type VALUES (23, 'auth', 'permission');
INSERT INTO public.django_content_type VALUES (24, 'auth', 'group');
INSERT INTO public.django_content_type VALUES (25, 'contenttypes', 'contenttype');
INSERT INTO public.django_content_type VALUES (26, 'sessions', 'session');
INSERT INTO public.django_content_type VALUES (27, 'players', 'attempts');
INSERT INTO public.django_content_type VALUES (28, 'players', 'staff');
INSERT INTO public.django_content_type VALUES (29, 'players', 'token');
INSERT INTO public.django_content_type VALUES (30, 'players', 'handover');
INSERT INTO public.django_content_type VALUES (31, 'players', 'eventcheckpoint');
INSERT INTO public.django_content_type VALUES (32, 'players', 'operator');
INSERT INTO public.django_content_type VALUES (33, 'players', 'operatorevent');
INSERT INTO public.django_content_type VALUES (34, 'players', 'logo');
INSERT INTO public.django_content_type VALUES (35, 'changes', 'changerequest');
INSERT INTO public.django_content_type VALUES (36, 'wallets', 'sealer');
INSERT INTO public.django_content_type VALUES (37, 'wallets', 'checkpoint');
INSERT INTO public.django_content_type VALUES (38, 'wallets', 'daytotal');
INSERT INTO public.django_content_type VALUES (39, 'wallets', 'seal');
INSERT INTO public.django_content_type VALUES (40, 'wallets', 'log');
INSERT INTO public.django_content_type VALUES (41, 'wallets', 'lognode');
INSERT INTO public.django_content_type VALUES (42, 'wallets', 'cancellation');
INSERT INTO public.django_content_type VALUES (43, 'games', 'nextseed');
INSERT INTO public.django_content_type VALUES (44, 'odds', 'bookmark');
INSERT INTO public.django_content_type VALUES (45, 'odds', 'uncounted');
INSERT INTO public.django_content_type VALUES (46, 'odds', 'tally');
INSERT INTO public.django_content_type VALUES (47, 'operators', 'retry');
INSERT INTO public.django_content_type VALUES (48, 'seamless', 'operatorwallet');
INSERT INTO public.django_content_type VALUES (49, 'seamless', 'launch');
INSERT INTO public.django_content_type VALUES (50, 'audit', 'auditrun');
INSERT INTO public.django_content_type VALUES (51, 'audit', 'openround');
INSERT INTO public.django_content_type VALUES (52, 'audit', 'unfinishedaudit');
INSERT INTO public.django_content_type VALUES (53, 'audit', 'finishedpart');
INSERT INTO public.django_migrations VALUES (1, 'contenttypes', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (2, 'contenttypes', '0002_remove_content_type_name', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (3, 'auth', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (4, 'auth', '0002_alter_permission_name_max_length', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (5, 'auth', '0003_alter_user_email_max_length', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (6, 'auth', '0004_alter_user_username_opts', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (7, 'auth', '0005_alter_user_last_login_null', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (8, 'auth', '0006_require_contenttypes_0002', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (9, 'auth', '0007_alter_validators_add_error_messages', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (10, 'auth', '0008_alter_user_username_max_length', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (11, 'auth', '0009_alter_user_last_name_max_length', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (12, 'auth', '0010_alter_group_name_max_length', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (13, 'auth', '0011_update_proxy_permissions', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (14, 'auth', '0012_alter_user_first_name_max_length', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (15, 'players', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (16, 'admin', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (17, 'admin', '0002_logentry_remove_auto_add', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (18, 'admin', '0003_logentry_add_action_flag_choices', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (19, 'audit', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (20, 'audit', '0002_full_audits', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (21, 'audit', '0003_unfinished_audits', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (22, 'wallets', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (23, 'wallets', '0002_first_rows', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (24, 'wallets', '0003_approval_above', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (25, 'wallets', '0004_log', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (26, 'players', '0002_unescaped_json', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (27, 'players', '0003_handovers', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (28, 'players', '0004_event_seals', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (29, 'players', '0005_operators', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (30, 'wallets', '0005_operators', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (31, 'wallets', '0006_totals_by_operator', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (32, 'backoffice', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (33, 'backoffice', '0002_roles', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (34, 'backoffice', '0003_void_amount', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (35, 'backoffice', '0004_guard_requests', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (36, 'backoffice', '0005_requests_by_key', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (37, 'changes', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (38, 'players', '0006_confined_staff', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (39, 'players', '0007_seamless', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (40, 'wallets', '0007_seamless', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (41, 'wallets', '0008_fewer_indexes', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (42, 'players', '0008_branding', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (43, 'games', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (44, 'games', '0002_tables', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (45, 'games', '0003_house_edges', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (46, 'games', '0004_void_player', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (47, 'games', '0005_erasable_reason', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (48, 'games', '0006_table_names', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (49, 'games', '0007_indexes_for_reports', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (50, 'games', '0008_fewer_indexes', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (51, 'jobs', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (52, 'odds', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (53, 'odds', '0002_tallies_by_operator', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (54, 'operators', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (55, 'operators', '0002_managers_replay', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (56, 'otp_totp', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (57, 'otp_totp', '0002_auto_20190420_0723', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (58, 'otp_totp', '0003_add_timestamps', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (59, 'seamless', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (60, 'seamless', '0002_managers_settle', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (61, 'sessions', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_session VALUES ('f42yyb5sgqs89q44fjukku3b4l3hz889', '.eJxVikEKwjAQAP-yZylJNtk2Hv1I2GSzpCgWGnsS_66FHuptmJk3JN5eLW29rmkWuIKFy9llLvf63MNOi-pc6rAuj9qH25H-_sa9_WZjiYVtwUgGkV0hJOFK6DT7EFRjQK_e5CITEo3RIVuHOsVIowkCny_JTDCX:1xip1G:66YKaMMmpmWAcWUaxptN-gttzyWpdphbMRv-cd5diNU', '2024-03-04 01:01:00.123456+00');
INSERT INTO public.games_bet VALUES (3, 3, 'pairplus', 50, 'win', 100, 0, '2024-03-01 12:00:00+00', '01a2c60f-0613-7725-8b8e-aaf66c5064a6');
INSERT INTO public.games_bet VALUES (1, 1, 'ante', 100, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2c60f-0613-7725-8b8e-aaf66c5064a6');
INSERT INTO public.games_bet VALUES (4, 3, 'play', 200, 'win', 400, 0, '2024-03-01 12:00:00+00', '01a2c60f-0613-7725-8b8e-aaf66c5064a6');
INSERT INTO public.games_bet VALUES (2, 3, 'ante', 200, 'win', 400, 0, '2024-03-01 12:00:00+00', '01a2c60f-0613-7725-8b8e-aaf66c5064a6');
INSERT INTO public.games_bet VALUES (7, 3, 'pairplus', 50, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2c60f-0669-76bd-b0ce-11cd50a2a468');
INSERT INTO public.games_bet VALUES (9, 3, 'play', 200, 'push', 200, 0, '2024-03-01 12:00:00+00', '01a2c60f-0669-76bd-b0ce-11cd50a2a468');
INSERT INTO public.games_bet VALUES (5, 1, 'ante', 100, 'win', 200, 0, '2024-03-01 12:00:00+00', '01a2c60f-0669-76bd-b0ce-11cd50a2a468');
INSERT INTO public.games_bet VALUES (8, 1, 'play', 100, 'push', 100, 0, '2024-03-01 12:00:00+00', '01a2c60f-0669-76bd-b0ce-11cd50a2a468');
INSERT INTO public.games_bet VALUES (6, 3, 'ante', 200, 'win', 400, 0, '2024-03-01 12:00:00+00', '01a2c60f-0669-76bd-b0ce-11cd50a2a468');
INSERT INTO public.games_bet VALUES (11, 1, 'raise', 100, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2c60f-0718-7a24-98db-bb0c23f5f842');
INSERT INTO public.games_bet VALUES (10, 1, 'bet', 100, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2c60f-0718-7a24-98db-bb0c23f5f842');
INSERT INTO public.games_bet VALUES (12, 1, 'ante', 100, 'lose', 0, 0, '2024-03-03 12:00:00.123456+00', '01a2c60f-0747-7aac-8859-c6e15f154f96');
INSERT INTO public.games_bet VALUES (14, 1, 'play', 100, 'lose', 0, 0, '2024-03-03 12:00:00.123456+00', '01a2c60f-0a0e-7a3d-98b0-ddab97948607');
INSERT INTO public.games_bet VALUES (13, 1, 'ante', 100, 'lose', 0, 0, '2024-03-03 12:00:00.123456+00', '01a2c60f-0a0e-7a3d-98b0-ddab97948607');
INSERT INTO public.games_bet VALUES (16, 1, 'play', 100, 'push', 100, 0, '2024-03-03 12:00:00.123456+00', '01a2c60f-0a5c-7950-9d1c-77d39c795f68');
INSERT INTO public.games_bet VALUES (15, 1, 'ante', 100, 'win', 200, 0, '2024-03-03 12:00:00.123456+00', '01a2c60f-0a5c-7950-9d1c-77d39c795f68');
INSERT INTO public.games_bet VALUES (17, 1, 'ante', 100, NULL, NULL, NULL, NULL, '01a2c60f-0aae-7159-9ac3-e78053455eb9');
INSERT INTO public.games_bet VALUES (18, 1, 'pairplus', 100, 'lose', 0, 0, '2024-03-03 12:00:00.123456+00', '01a2c60f-0aae-7159-9ac3-e78053455eb9');
INSERT INTO public.games_bet VALUES (19, 1, 'pairplus', 400, 'lose', 0, 0, '2024-03-03 12:01:00.123456+00', '01a2c60f-0bf9-7b24-a696-1cbc12a46153');
INSERT INTO public.games_bet VALUES (21, 1, 'play', 100, 'win', 200, 0, '2024-03-03 12:01:00.123456+00', '01a2c60f-1131-769c-ad5a-aa218c3dbc06');
INSERT INTO public.games_bet VALUES (20, 1, 'ante', 100, 'win', 200, 0, '2024-03-03 12:01:00.123456+00', '01a2c60f-1131-769c-ad5a-aa218c3dbc06');
INSERT INTO public.games_bet VALUES (23, 1, 'play', 100, 'push', 100, 0, '2024-03-03 12:01:00.123456+00', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f');
INSERT INTO public.games_bet VALUES (22, 1, 'ante', 100, 'win', 200, 0, '2024-03-03 12:01:00.123456+00', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f');
INSERT INTO public.games_bet VALUES (24, 1, 'ante', 100, NULL, NULL, NULL, NULL, '01a2c60f-1f92-782e-a9c2-acb2b2fe8055');
INSERT INTO public.games_bet VALUES (25, 1, 'pairplus', 100, 'win', 200, 0, '2024-03-03 13:01:00.123456+00', '01a2c60f-1f92-782e-a9c2-acb2b2fe8055');
INSERT INTO public.games_bet VALUES (26, 2, 'ante', 100, NULL, NULL, NULL, NULL, '01a2c60f-20a1-713e-a31e-566cb9899801');
INSERT INTO public.games_bet VALUES (27, 5, 'ante', 200, NULL, NULL, NULL, NULL, '01a2c60f-20a1-713e-a31e-566cb9899801');
INSERT INTO public.games_bet VALUES (28, 2, 'play', 100, NULL, NULL, NULL, NULL, '01a2c60f-20a1-713e-a31e-566cb9899801');
INSERT INTO public.games_bet VALUES (29, 1, 'bet', 100, NULL, NULL, NULL, NULL, '01a2c60f-20fc-7ec1-961a-6aa95cd2b91c');
INSERT INTO public.games_bet VALUES (30, 1, 'ante', 200, NULL, NULL, NULL, NULL, '01a2c60f-217e-7182-a978-74f2d1f18ef4');
INSERT INTO public.games_bet VALUES (31, 1, 'bet', 100, 'push', 100, 0, '2024-03-03 13:01:00.123456+00', '01a2c60f-21ac-7d90-a5e2-e42c7840c1c7');
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', 'bb5db1132b4b1c83108ffc889feb214b5b3324f7759a3690a2a3d767a7f48ba9', 'a7e4a3ed10cead65f7011b722e85354502bea57a030a5175522a5ac9015a23b7', '01a2c60f-0b01-700a-93ba-fd1c26392de6', 1);
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', '02194722f0eba1612a1dd17fe36f553e72d68ff9c230bd7be4b9638655d7e04a', '5df0bf91f03f12bc5bf7041751dd526e21ada89497b60e90e42a6f41adddb992', '01a2c60f-10b5-7978-846b-8b86c0e62de7', 1);
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', '927f098e5409f64fa204467c9eed4ca49a11193fec32174d4a1f459484bee225', '33ab72bc3ab534c156af8e863a18e7de4bb147636e2f7c03e9e766ace5ad006a', '01a2c60f-1f14-76b9-9ec2-de9379e034ab', 1);
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', '442cfb1a648ee76ae20332cff0c47f79b167e2c1911324779f12d3bcdf29bc2b', '531f90032025acf55583fcfaa6a08eeaa0d6ed198ec7d05b2ae2f18e40971362', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 9);
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', 'c51051af364fd79f559803873464955015e4ba852128e643c9900c66cc21c996', '5ecdd7b72155ad927c68ff0ce792e207cba5cc0a7f9b0e4ccd7c11c1bd1de616', '01a2c60f-1336-7f48-b28f-04303cce02fa', 3);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'a15c739debaffca559c73aee4443a2dc62283fd799468da8076e00f747342fd8', '70574d22ad25567b5f4c25215d0889163ac8830f48fcd5b4834c6c7ea0eee1ea', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 'größer "7" 🎲', '975f93ba973e1e338988768fa657c914abe459a61e5709a5c1457eae91dabeee', '{"boxes": [{"box": 1, "hand": "queen_high", "cards": ["Qd", "Ts", "8d"], "decision": "fold"}, {"box": 3, "hand": "pair", "cards": ["3c", "Ah", "3h"], "decision": "call"}], "dealer": {"hand": "king_high", "cards": ["Jd", "2d", "Kc"], "qualifies": true}}', '[]', 0, '[{"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 1, "action": "fold"}, {"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 3, "action": "call"}]', 'deal-1', '5f9e818772801e72871c61cd41e35ddcd36a06941a81c95f1c2f8aab12d4e770', '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-01 12:00:00+00', 'USD', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 2, 6);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'f26a5cf7bf2515d41b3fba4f36fa41e9cecf4be1bdba44dd74de4ee24e1aa800', '45a0a7ba7b61ae313082967bf3cef04a01071d675d726cd02a7c65b473082cfb', '01a2c60f-0a0e-7a3d-98b0-ddab97948607', '', '6e190b7331c814766d3b6a9a5fe20c2c7c31fe2d670cd4c5c3a2f2e3df3f755b', '{"boxes": [{"box": 1, "hand": "pair", "cards": ["4s", "4d", "9c"], "decision": "call"}], "dealer": {"hand": "pair", "cards": ["Td", "Tc", "8h"], "qualifies": true}}', '[]', 0, '[{"at": "2024-03-03T12:00:00.123456+00:00", "by": "player", "box": 1, "action": "call"}]', NULL, NULL, '2024-03-03 12:00:00.123456+00', '2024-03-04 12:00:00.123456+00', '2024-03-03 12:00:00.123456+00', 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 2, 6);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'bc1c8b8f2a1abcfda197dff6d8ddf42b23e628f0963ef1a6759cc7e9833d78a8', 'd77c04104dbb7837c0df32f1c7e204622d7cf59bce672326a07f65d2cfc2205d', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', '', 'e45f859996df144ef932619e0ace2b444b04bddc765c72715fdc34dd8110dde1', '{"boxes": [{"box": 1, "hand": "queen_high", "cards": ["Qh", "3s", "5h"], "decision": "call"}, {"box": 3, "hand": "nothing", "cards": ["7s", "2c", "9c"], "decision": "call"}], "dealer": {"hand": "nothing", "cards": ["5s", "6h", "8h"], "qualifies": false}}', '[]', 0, '[{"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 1, "action": "call"}, {"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 3, "action": "call"}]', 'rebet-1', 'd9e2945d6f2c6577fdfee929e1f1dd2ed92c3db134064009cb0cbceb9975ea3a', '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-01 12:00:00+00', 'USD', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 2, 6);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'd2db4228bf63b1f10fde856aa0abbdb50f55ef88f8963968ffa08daf67db207f', '33abaeba30b869cab46f7ef320db86e68b68f2fa29f567727a5e994b61f13036', '01a2c60f-0718-7a24-98db-bb0c23f5f842', '', '77d406d8e00cc859b46129dc348a448e707c77afd865ec2653ed5d25df725442', '{"odds": 4, "cards": ["Jd", "8d", "7h"], "spread": 2, "decision": "raise"}', '[]', 0, '[{"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 1, "action": "raise"}]', NULL, NULL, '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-01 12:00:00+00', 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 1, 1);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'e04e38f1ea3b6c5b8c1f8e449689b8532e32f588f2a38d3dd1fb9f4829846697', 'c8a5328ec8bb9d4326a1dc2d6e9718197f1326ba7e0a9921dd396795e3a672df', '01a2c60f-0747-7aac-8859-c6e15f154f96', '', 'a109655f03f7d0fa5040157e28e828b362c82a7141169055caa872d96c10cd2b', '{"boxes": [{"box": 1, "hand": "pair", "cards": ["4c", "2s", "2d"], "decision": "fold"}], "dealer": {"hand": "nothing", "cards": ["3h", "5d", "6s"], "qualifies": false}}', '[]', 0, '[{"at": "2024-03-03T12:00:00.123456+00:00", "by": "time_limit", "box": 1, "action": "fold"}]', NULL, NULL, '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-03 12:00:00.123456+00', 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '10ee86c8122903c1e234b0c2c48b31d8278803eeaf28921f3add2dc1be2fd6a6', '0e7ed51f549c0821ac59ed951098f5ade0423bef80ded165d8232d5240dd225c', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', '', '92ecaafe2b7ea623e1d057327920ad8f8c67159346a70eb8a60b173f2962af0d', '{"boxes": [{"box": 1, "hand": "nothing", "cards": ["2s", "3c", "8s"], "decision": "call"}], "dealer": {"hand": "nothing", "cards": ["3d", "9c", "8d"], "qualifies": false}}', '[]', 0, '[{"at": "2024-03-03T12:00:00.123456+00:00", "by": "player", "box": 1, "action": "call"}]', NULL, NULL, '2024-03-03 12:00:00.123456+00', '2024-03-04 12:00:00.123456+00', '2024-03-03 12:00:00.123456+00', 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '67f7616d9a2b16ba15ca0e617b36f8fb296c91bbf4bd88a68e4371cfc7c4d52a', 'fc8251910fcf1406082231c75ed2a5016b65f29ef748a696af7eaca87b8e59ab', '01a2c60f-0aae-7159-9ac3-e78053455eb9', '', '9bc7b1538bff3264093f92e907586ff4fd9db22aed1dc93915d46cbb201b6809', '{"boxes": [{"box": 1, "hand": "nothing", "cards": ["Tc", "4h", "3d"], "decision": null}], "dealer": null}', '[]', 0, '[]', NULL, NULL, '2024-03-03 12:00:00.123456+00', '2024-03-04 12:00:00.123456+00', '2024-03-03 12:01:00.123456+00', 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '19fd278be007bc3f446e05e8b06bf4db89ccbfaf7b2cc7beec03b88fcb0f3d3a', 'ebeaa7804b6aaab08f3f23e64fa38f99f3c8df5510af9ac89dca9d00df5fd0ea', '01a2c60f-0bf9-7b24-a696-1cbc12a46153', '', '693c0635aa7a3a3dc4d94bc1fa177f3f61f1d93172d9e4cc94433589f41b9c77', '{"boxes": [{"box": 1, "hand": "nothing", "cards": ["5h", "6c", "Td"], "decision": null}], "dealer": {"hand": "ace_high", "cards": ["Tc", "As", "3d"], "qualifies": true}}', '[]', 0, '[]', NULL, NULL, '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '2024-03-03 12:01:00.123456+00', 'USD', '01a2c60f-0b01-700a-93ba-fd1c26392de6', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', 'dd73ca46314fe8d95fb1fb4aea47dd880e01315feaddfb38ffa0d5d50a154bde', 'bf5cd929b36d6738c1999a60cff7be49047162e96c197f585312b24e94aa1ef8', '01a2c60f-1131-769c-ad5a-aa218c3dbc06', '', '6ffd5a83d877163156dbebbc0539fa7c14b277b0f93b58128a5dc16dc9f4fd25', '{"boxes": [{"box": 1, "hand": "ace_high", "cards": ["9h", "Tc", "Ad"], "decision": "call"}], "dealer": {"hand": "ace_high", "cards": ["8d", "3d", "As"], "qualifies": true}}', '[]', 0, '[{"at": "2024-03-03T12:01:00.123456+00:00", "by": "player", "box": 1, "action": "call"}]', NULL, NULL, '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '2024-03-03 12:01:00.123456+00', 'USD', '01a2c60f-10b5-7978-846b-8b86c0e62de7', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '707ea8cd2dbb26eab0298646373e978fd85fa13ba570291e2441b9d944259d65', 'bf0fec98a3068df2900cb46e157b72a4d4f61eb44d637ad37929d15da9d9199e', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', '', '04210f7f4be806b50f516578ec39fbc7c59dd2611234bcbb686b6576c44e8660', '{"boxes": [{"box": 1, "hand": "ace_high", "cards": ["As", "Ts", "2d"], "decision": "call"}], "dealer": {"hand": "nothing", "cards": ["Js", "7s", "6d"], "qualifies": false}}', '[]', 0, '[{"at": "2024-03-03T12:01:00.123456+00:00", "by": "player", "box": 1, "action": "call"}]', NULL, NULL, '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '2024-03-03 12:01:00.123456+00', 'USD', '01a2c60f-1336-7f48-b28f-04303cce02fa', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', 'bac91ff54c5648d1222829c3ff1982182f1bb29af35272b7a0a2d1bf2605d05c', '2e0110b758d59ab8db7d691438be3a6ee9518a0f207c4b5ed3ae157afd71530c', '01a2c60f-1f92-782e-a9c2-acb2b2fe8055', '', NULL, '{"boxes": [{"box": 1, "hand": "pair", "cards": ["3d", "Ac", "As"], "decision": null}], "dealer": null}', '[{"box": 1, "cost": 100, "action": "call"}, {"box": 1, "cost": 0, "action": "fold"}]', 100, '[]', NULL, NULL, '2024-03-03 13:01:00.123456+00', '2024-03-04 13:01:00.123456+00', NULL, 'FUN', '01a2c60f-1f14-76b9-9ec2-de9379e034ab', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', 'c3258396aa673e9bf319a13217659725379f80a0a01e17c00d97200c6515245e', '3ff16427826d2692ea5df2a6d129ff38a16ce131e3ea5818c4e11b665ea8b713', '01a2c60f-20a1-713e-a31e-566cb9899801', '', NULL, '{"boxes": [{"box": 2, "hand": "ace_high", "cards": ["5h", "8s", "Ac"], "decision": "call"}, {"box": 5, "hand": "pair", "cards": ["Tc", "Td", "7h"], "decision": null}], "dealer": null}', '[{"box": 5, "cost": 200, "action": "call"}, {"box": 5, "cost": 0, "action": "fold"}]', 200, '[{"at": "2024-03-03T13:01:00.123456+00:00", "by": "player", "box": 2, "action": "call"}]', 'deal-2', '610ac8d440e769a0d0a936d42720642462158f7f81db23bd58d1a709afed30e6', '2024-03-03 13:01:00.123456+00', '3023-07-05 13:01:00.123456+00', NULL, 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', 'bcf9c19c4eec091bf7716e30cf6e4f13ae780ca69ca971254b02723859401e55', '16eeed1648fc6f0a020dae36350c3f9ca657df773a1f2a349a4f7da08afca594', '01a2c60f-20fc-7ec1-961a-6aa95cd2b91c', '', NULL, '{"odds": 5, "cards": ["8h", "6s"], "spread": 1, "decision": null}', '[{"box": 1, "cost": 100, "action": "raise"}, {"box": 1, "cost": 0, "action": "call"}]', 100, '[]', NULL, NULL, '2024-03-03 13:01:00.123456+00', '3023-07-05 13:01:00.123456+00', NULL, 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 4, 1);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', 'c02f5ce1b924ceca38e106e0bd63c479829f7882500614abaa3fe0d9da2bca44', '34463bd0dd77734edc7f61d71969f17c11327f27d32dd1f32453a882c8901354', '01a2c60f-217e-7182-a978-74f2d1f18ef4', '', NULL, '{"boxes": [{"box": 1, "hand": "pair", "cards": ["Qh", "Kh", "Kd"], "decision": null}], "dealer": null}', '[{"box": 1, "cost": 200, "action": "call"}, {"box": 1, "cost": 0, "action": "fold"}]', 200, '[]', NULL, NULL, '2024-03-03 13:01:00.123456+00', '3023-07-05 13:01:00.123456+00', NULL, 'USD', '01a2c60f-1336-7f48-b28f-04303cce02fa', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '25a60a48c8ad96dd5bd0df42821b7b1c1c3f7de39ca43b827cb9f541876ed139', '9e3c85c555ae2270fbf508dcfc072dadd409782ca3a00ce18885aa5658ce2839', '01a2c60f-21ac-7d90-a5e2-e42c7840c1c7', '', '31e95ccbda73bfb3a7098a479bd122573b75544235359dd95dcb5a05fd511929', '{"odds": null, "cards": ["5h", "5h", "7h"], "spread": null, "decision": null}', '[]', 0, '[]', NULL, NULL, '2024-03-03 13:01:00.123456+00', '3023-07-05 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', 'USD', '01a2c60f-1336-7f48-b28f-04303cce02fa', 1, 1);
INSERT INTO public.games_ruleset VALUES (1, 'Red Dog, house rules', 'red-dog', '{"decks": 6, "spread_pays": {"1": 5, "2": 4, "3": 2, "4": 1, "5": 1, "6": 1, "7": 1, "8": 1, "9": 1, "10": 1, "11": 1}, "three_of_a_kind_pays": 11}', '2024-03-01 12:00:00+00', '{"bet": "17533/626665"}');
INSERT INTO public.games_ruleset VALUES (2, 'Three Card Poker, house rules', 'three-card-poker', '{"pairplus_pays": {"pair": 1, "flush": 4, "straight": 5, "straight_flush": 40, "three_of_a_kind": 20}, "ante_bonus_pays": {"straight": 1, "straight_flush": 4, "three_of_a_kind": 3}, "ante_bonus_when_beaten": true}', '2024-03-01 12:00:00+00', '{"ante": "778809/20358520", "pairplus": "438/5525"}');
INSERT INTO public.games_ruleset VALUES (3, 'Generous', 'three-card-poker', '{"pairplus_pays": {"pair": 2, "flush": 4, "straight": 5, "straight_flush": 40, "three_of_a_kind": 20}, "ante_bonus_pays": {"straight": 1, "straight_flush": 4, "three_of_a_kind": 3}, "ante_bonus_when_beaten": true}', '2024-03-03 12:01:00.123456+00', '{"ante": "778809/20358520", "pairplus": "-498/5525"}');
INSERT INTO public.games_ruleset VALUES (4, 'One deck', 'red-dog', '{"decks": 1, "spread_pays": {"1": 5, "2": 4, "3": 2, "4": 1, "5": 1, "6": 1, "7": 1, "8": 1, "9": 1, "10": 1, "11": 1}, "three_of_a_kind_pays": 11}', '2024-03-03 13:01:00.123456+00', '{"bet": "523/16575"}');
INSERT INTO public.games_table VALUES (2, 'red-dog-white-high', true, false, 0, '1 day', 1, 2, NULL);
INSERT INTO public.games_table VALUES (3, 'red-dog-vip-low', true, false, 0, '1 day', 1, 3, NULL);
INSERT INTO public.games_table VALUES (4, 'red-dog-vip-average', true, false, 0, '1 day', 1, 4, NULL);
INSERT INTO public.games_table VALUES (5, 'red-dog-vip-high', true, false, 0, '1 day', 1, 5, NULL);
INSERT INTO public.games_table VALUES (7, 'three-card-poker-white-high', true, false, 0, '1 day', 2, 2, NULL);
INSERT INTO public.games_table VALUES (8, 'three-card-poker-vip-low', true, false, 0, '1 day', 2, 3, NULL);
INSERT INTO public.games_table VALUES (9, 'three-card-poker-vip-average', true, false, 0, '1 day', 2, 4, NULL);
INSERT INTO public.games_table VALUES (10, 'three-card-poker-vip-high', true, false, 0, '1 day', 2, 5, NULL);
INSERT INTO public.games_table VALUES (6, 'three-card-poker-white-low', true, false, 0, '1 day', 2, 1, NULL);
INSERT INTO public.games_table VALUES (1, 'red-dog-white-low', true, false, 0, '1 day', 1, 1, NULL);
INSERT INTO public.games_tier VALUES (1, 'white-low', 'white');
INSERT INTO public.games_tier VALUES (2, 'white-high', 'white');
INSERT INTO public.games_tier VALUES (3, 'vip-low', 'vip');
INSERT INTO public.games_tier VALUES (4, 'vip-average', 'vip');
INSERT INTO public.games_tier VALUES (5, 'vip-high', 'vip');
INSERT INTO public.games_tierlimit VALUES (1, 10, 500, 'USD', 1);
INSERT INTO public.games_tierlimit VALUES (2, 10, 500, 'FUN', 1);
INSERT INTO public.games_tierlimit VALUES (3, 50, 2000, 'USD', 2);
INSERT INTO public.games_tierlimit VALUES (4, 50, 2000, 'FUN', 2);
INSERT INTO public.games_tierlimit VALUES (5, 1000, 20000, 'USD', 3);
INSERT INTO public.games_tierlimit VALUES (6, 1000, 20000, 'FUN', 3);
INSERT INTO public.games_tierlimit VALUES (7, 2500, 50000, 'USD', 4);
INSERT INTO public.games_tierlimit VALUES (8, 2500, 50000, 'FUN', 4);
INSERT INTO public.games_tierlimit VALUES (9, 5000, 100000, 'USD', 5);
INSERT INTO public.games_tierlimit VALUES (10, 5000, 100000, 'FUN', 5);
INSERT INTO public.games_void VALUES ('01a2c60f-0a5c-7950-9d1c-77d39c795f68', 'A fault at the table', 'staff:manager', '2024-03-03 12:01:00.123456+00', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.games_void VALUES ('01a2c60f-0aae-7159-9ac3-e78053455eb9', 'A fault at the table', 'staff:manager', '2024-03-03 12:01:00.123456+00', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.games_void VALUES ('01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'A fault', 'operator:tests (key 3)', '2024-03-03 12:01:00.123456+00', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.jobs_job VALUES ('games.tasks.time_out_rounds', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('wallets.tasks.seal_ledger', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('operators.tasks.deliver_events', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('seamless.tasks.settle_transfers', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('backoffice.audit.tasks.audit_new', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('odds.tasks.watch_drift', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('casino.players.tasks.clear_expired', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('backoffice.audit.tasks.audit_all', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.odds_bookmark VALUES (1, 69, 2);
INSERT INTO public.odds_tally VALUES (2, 1, '200', '0', 174.62152824874534, 132889.4546831671, 1300, false, 'FUN', 1, 'house', false);
INSERT INTO public.odds_tally VALUES (1, 3, '500', '300', 306.3411117311082, 75222.2581817044, 900, false, 'FUN', 2, 'house', false);
INSERT INTO public.odds_tally VALUES (4, 1, '200', '400', 196.17453036861227, 39714.84461493916, 900, false, 'USD', 2, 'acme', false);
INSERT INTO public.odds_tally VALUES (3, 3, '1600', '1800', 1482.852073726381, 1906609.7636898225, 16400, false, 'USD', 2, 'house', false);
INSERT INTO public.odds_tally VALUES (5, 1, '200', '300', 196.17453036861227, 40136.905109576124, 900, false, 'USD', 2, 'orbit', false);
INSERT INTO public.operators_retry VALUES (1, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 29, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_retry VALUES (2, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 30, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_retry VALUES (3, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 31, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_retry VALUES (4, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 32, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_retry VALUES (5, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 33, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_retry VALUES (6, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 34, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_retry VALUES (7, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 35, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_retry VALUES (8, '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:05.123456+00', 36, '01a2c60f-103d-7265-9cb5-082eeae7d4b1');
INSERT INTO public.operators_webhook VALUES ('01a2c60f-103d-7265-9cb5-082eeae7d4b1', 'http://127.0.0.1:41069/', NULL, 'gAAAAABrNMBFzyAPrn2pKS7A0-Mx8o8Fjs9oMkIVQCX9xKuK18xjCE8qRAN_VQCtz7QS69Tjq8HNmX-ebk-s9VMwOlyZA5ZoWVyn6M9V4WEt4swknGXAcw1musYE2Ai126ylIUavdbo0jF0CLrM6Ds51E0AY3OXNFg==', '2024-03-03 12:01:00.123456+00', 12, '2024-03-03 13:01:05.123456+00', false, '2024-03-03 13:01:00.123456+00', 'It answered with status 500.', 0, 'acme');
INSERT INTO public.otp_totp_totpdevice VALUES (1, '', true, 'dbc40432d385a6fbb9d5139782116b03d2abf5f6', 30, 0, 6, 1, 0, -1, 2, 0, NULL, '2024-03-01 12:00:00+00', NULL);
INSERT INTO public.players_attempts VALUES ('15cadfb2055c3321b4a7c5fcb5c59138a7c20b34305be0d81b14ed14484dbbcf', 1, 1798622802);
INSERT INTO public.players_attempts VALUES ('5cb01652e9d4c3a822628b8cb5cad545ebe438dfbcb8533942aea3079556bb53', 0, 1798620102);
INSERT INTO public.players_event VALUES (1, '2024-03-01 12:00:00+00', 'operator_key_created', 'system', 'operator:cashier (key 1)', '', NULL, '{"scopes": ["read", "players", "money", "metrics"], "operator": "house"}', NULL, '3aba8248e8ad40e00b4d1e510f78621f6fcd5d37f0c12497f10ee4cb4dea77e0', 1, 'f41f6625f7375e4a2ebf5724a4c7d4be', 'b0f5edcef29f903e70a1cfa3ddef84c752b690c294b78b9ae8a82dc3d5c3fe93', 'house');
INSERT INTO public.players_event VALUES (2, '2024-03-01 12:00:00+00', 'player_created', 'player', '', '', NULL, '{"vip": false}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', '233f48ee7f7ef7220f274a72efb28d5997fc9b0a5b6a668577a300c7855f2a2e', 2, '9809b4aa033bebfdd44969758f9869ac', 'ecc64f230125c26c4b51659f17da27c5ae04d65cce8574bc5d440a7da6614804', 'house');
INSERT INTO public.players_event VALUES (3, '2024-03-01 12:00:00+00', 'deposit', 'operator:cashier (key 1)', 'Deposit-1', '', '{"balance": "0.00 USD"}', '{"entry": 2, "amount": "200.00 USD", "balance": "200.00 USD"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', '549887f076f8edcf5e75bcfd01cc755ba5de694c234641c43d6f7d4dd5f927af', 3, 'e3929cc2ae6e09e659a94944843397a5', '7f9c1753270c77e4871be79afa0d67f02899566b5de4966473e6a71cbb802d0d', 'house');
INSERT INTO public.players_event VALUES (4, '2024-03-01 12:00:00+00', 'deposit', 'operator:cashier (key 1)', 'Deposit-2', '', '{"balance": "200.00 USD"}', '{"entry": 3, "amount": "30.00 USD", "balance": "230.00 USD"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', '8c4ec9cbdd0ad9ed707cdb290352c431e977f062a0c185943c3e0af1efc154e5', 4, '51cc0b0d1a0b41cc227f82811ef13116', 'eba0a4cf3ba65ada0fc38407b8c10292aec86a9f06f912c5c8925e617902ba2f', 'house');
INSERT INTO public.players_event VALUES (5, '2024-03-01 12:00:00+00', 'reversal', 'operator:cashier (key 1)', 'Deposit-2', '', '{"balance": "230.00 USD"}', '{"entry": 4, "amount": "-30.00 USD", "balance": "200.00 USD"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', '041f4ac8d01ae09ff2d43358a28e5edf765680746ce6557f5448711792a4e697', 5, '2a19d9aab1ea78252eacd014e957de9e', '51ef9ae4f35811d99174c1386aff1bc381b7596469a5738b7e19144efc6f7a1d', 'house');
INSERT INTO public.players_event VALUES (6, '2024-03-01 12:00:00+00', 'withdrawal', 'operator:cashier (key 1)', 'Withdrawal-1', '', '{"balance": "200.00 USD"}', '{"entry": 5, "amount": "-12.34 USD", "balance": "187.66 USD"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', '632f2af1f648f32e6f515fd3715be9f47fd08a5694480cec02226c310a35ccb1', 6, '607eb6dcfbfbbfd134b23de850d6bcec', 'c46e4a286efffe28dc243f1de6740781c45527bed755dc324935db2cbd2ee386', 'house');
INSERT INTO public.players_event VALUES (7, '2024-03-03 12:00:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', '66644a584aa7bda9a9d5b426084e85fdfecba0cc8b6d07230f7368badbf6ec30', 7, '20ea5a98434423eb58748d30cd024c7a', 'a6b194589f9b940df3d47905b2b4a5a3cf194399c2a6ccb1bcf44c049e299f6e', 'house');
INSERT INTO public.players_event VALUES (8, '2024-03-03 12:01:00.123456+00', 'void', 'staff:manager', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 'A fault at the table', '{"status": "settled", "balance": "994.00 FUN"}', '{"status": "void", "balance": "993.00 FUN"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 'e763658e98d3a7a05250318a98bc2bf204826e8d2691b0075e36b57daf7bbb87', 8, '580097956b42510cda3880d627ec031a', 'b65b9321b28d3544b3f3cc4dac38d2b4606ca1dca2f628bf1b6e2cfb4da3e0ac', 'house');
INSERT INTO public.players_event VALUES (9, '2024-03-03 12:01:00.123456+00', 'void', 'staff:manager', '01a2c60f-0aae-7159-9ac3-e78053455eb9', 'A fault at the table', '{"status": "open", "balance": "993.00 FUN"}', '{"status": "void", "balance": "995.00 FUN"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 'adbf59274e9b8bee3cdd4025c52d30a2db7aaaa02c4b3f418350573ab6b718b6', 9, '7f160e5fb750e40c731e57d9b03f3cf8', 'd5a3c9a4ed27e3bc4954ceef58ef0895a393b09865c5f224c55281d3e96f78e2', 'house');
INSERT INTO public.players_event VALUES (10, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2c60f-0b01-700a-93ba-fd1c26392de6', '729f39357e7f2d30b50ffd567b437ca9c25e7f5be35daced155db7ddb95552df', 10, '890f64bbcba651ab0de96066b35df3f7', '3de84eef73e2b4f40ee92127190ae7493fc29969a1ccb2004fbd11ee6f3fccc0', 'house');
INSERT INTO public.players_event VALUES (11, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2c60f-0b01-700a-93ba-fd1c26392de6', '7b3266d994a880ee23cfb82f29af09a7885d9b46c6932c596ba38879a77be1b0', 11, '47c2afdd969140e6ae98010dff743821', '639390740ed89487b54962b454bcdb9cf7d8b011b08a37c8decf75c86ae52ca5', 'house');
INSERT INTO public.players_event VALUES (12, '2024-03-03 12:01:00.123456+00', 'limit_set', 'player', 'wager limit per day', '', '{"amount": null}', '{"amount": "5.00 USD"}', '01a2c60f-0b01-700a-93ba-fd1c26392de6', '7e4de63831c45eea373b5a3e062a05961b5df17c9e881983a7a5853f0f298f72', 12, '4950620fb31713cbeeed94dbbd200e18', '8651a7957e9d84937507a15971cbaa70257a9a8566e9c203e0423e3f41b45dc4', 'house');
INSERT INTO public.players_event VALUES (13, '2024-03-03 12:01:00.123456+00', 'limit_set', 'player', 'wager limit per day', '', '{"amount": "5.00 USD"}', '{"amount": "50.00 USD", "effective_at": "2024-03-04T12:01:00.123Z"}', '01a2c60f-0b01-700a-93ba-fd1c26392de6', 'ae0e85d7c416de9e946ff4982d8b137a066ca2f5ee9d46daf0cae6812c4b2b61', 13, '0ac878ad55d7a2edaf6973dcece8ce16', '81ab728f7da3aa3c63fe77c6a49d71bd02c2bb014d3587b0e2312321d0f4cef2', 'house');
INSERT INTO public.players_event VALUES (14, '2024-03-03 12:01:00.123456+00', 'limit_set', 'operator:cashier (key 1)', 'deposit limit per day', '', '{"amount": null}', '{"amount": "25.00 USD"}', '01a2c60f-0b01-700a-93ba-fd1c26392de6', '45c05004c62a2f24b496fc3377c90d9c5d6d067939969777028154692bee9c16', 14, 'adb51cd12014583f86effd919b73f570', 'f33412cf3e60eebc00b0841599b9489768db8a0ca40cf183013d874a7f66fef4', 'house');
INSERT INTO public.players_event VALUES (15, '2024-03-03 12:01:00.123456+00', 'deposit', 'operator:cashier (key 1)', 'Deposit-3', '', '{"balance": "0.00 USD"}', '{"entry": 40, "amount": "20.00 USD", "balance": "20.00 USD"}', '01a2c60f-0b01-700a-93ba-fd1c26392de6', 'af4ce844c73b88a73196a923953778ab93acb0848f6b618046bae2dc4ddb49dc', 15, '048bdd3927a4d49bcc03228df5da288f', '925da40ca4978e2418c8e2fd8a5e5d0f446ee825f6b578ce11f84f1b1af1ce25', 'house');
INSERT INTO public.players_event VALUES (16, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2c60f-0c14-7e21-a3dd-63f7b8c733ed', '512f6bfb822a3676b5f1ca94ac3cf87ddbcda62feb492f0051a9a870783dd397', 16, 'c2845f95d964f6f83ef799e6b26cf342', '820b4b1aba1c50ae0a702135a0c38abb9e4fb18c9225b674876079454ca4abda', 'house');
INSERT INTO public.players_event VALUES (17, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2c60f-0c14-7e21-a3dd-63f7b8c733ed', 'dbf629b68e6ecc04fc316907169088a2cbdfc545f6d384f44f6acf76cb1bf920', 17, 'ee5523017c90580153330d40aaf3f2e6', 'e8fbafb9386d38a61d8c664e60b7e8aeb163fdd46c3a35f5f2218ddb44faab55', 'house');
INSERT INTO public.players_event VALUES (18, '2024-03-03 12:01:00.123456+00', 'exclusion', 'player', '', '', '{"until": null}', '{"until": "2024-04-02T12:01:00.123Z"}', '01a2c60f-0c14-7e21-a3dd-63f7b8c733ed', '0209a3d04326f8cfe73bcc3695f994b087a66ff185e61e6d9acd9ef701b134a9', 18, '85a4b699edadac646a28f277f0bd0e5e', '9570048954281debb5b715699fd312b5b2b640af15e4cb948d00ffda77a51a8e', 'house');
INSERT INTO public.players_event VALUES (19, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2c60f-0cd6-7fec-8111-32af616c8d29', 'c372627c7599232f630d332e0d6aa0bf2cd71b13e391b6a0bc0dbf9ac6558b64', 19, '690850576c9874a566c9e0997d48e31a', '661dcc8dadc1b8c8052feaf83f110dc1348c23bcf05d09f90da20dcfd21cfd0c', 'house');
INSERT INTO public.players_event VALUES (20, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2c60f-0cd6-7fec-8111-32af616c8d29', '9e807e6fa33917a989c29349301417ff4311f7b95ea035c34783fc6baca8be92', 20, '2cbe46cfbe4c39e5ed66e5a09b597de1', '41cfd94ffa96a4840c0f73d1e303dac26b778843ae20a5e1e2ef7b54f1286e78', 'house');
INSERT INTO public.players_event VALUES (21, '2024-03-03 12:01:00.123456+00', 'exclusion', 'player', '', '', '{"until": null}', '{"until": "9999-01-01T00:00:00Z"}', '01a2c60f-0cd6-7fec-8111-32af616c8d29', 'f9153f19787aafcc3f6d261d6c713a76a33f89a04f682afd7302761621e08945', 21, '75e76e5260596832ce92847651aad9ec', 'bb07fcd809c3ab40becd594a4ed04c449db456257d9a26dc1007130055bb9613', 'house');
INSERT INTO public.players_event VALUES (22, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2c60f-0d51-79ab-b285-828d30de0c02', '5e1354f92aa12483558d74e05522ed3f4b9acc8a98c9ea9af41da559a826660f', 22, '75455bd4617a769a1dfb9cae94ac0a77', 'f37e9f02b0d20afe457057b6f894f6b9aab271272b255ae71226936bf5f4c904', 'house');
INSERT INTO public.players_event VALUES (23, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2c60f-0d51-79ab-b285-828d30de0c02', 'b5e5ce39a9d2448ab379f50a777bcbb2c3a4d83ae1725ce10cbbb2f802bd8519', 23, '8721f2669f1b45863d4f37019676fc86', '8e417f039f0285f822ccb8a63e2079f72d1cfd7b21feb72843f19e8a5453b623', 'house');
INSERT INTO public.players_event VALUES (24, '2024-03-03 12:01:00.123456+00', 'player_changed', 'operator:cashier (key 1)', '', '', '{"vip": false, "status": "active"}', '{"vip": true, "status": "blocked"}', '01a2c60f-0d51-79ab-b285-828d30de0c02', '7f25b484f6759551a1fc1ead3244867c68643f6833a289917748feac26e4c324', 24, 'e4d7f3d284ab421c9fb867407ad74d47', 'c6a8b1dff3dd41d87a32b25db5d9bd6fdf918325d403841534390aea5bc6beb9', 'house');
INSERT INTO public.players_event VALUES (25, '2024-03-03 12:01:00.123456+00', 'adjustment', 'staff:manager', 'Adjustment-1', 'A correction', '{"balance": "193.66 USD"}', '{"entry": 45, "amount": "-1.50 USD", "balance": "192.16 USD"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', '30fd61d6e57ad7a8ab62840ac8b991422599775bcecb2c1d74ac59ba28fa365b', 25, '36ea124e906d64446de3bfd7598c0d26', 'd49ccffe9b7f42b91bc889c827dd0f1305849d6810645d4f72f454029ef39934', 'house');
INSERT INTO public.players_event VALUES (26, '2024-03-03 12:01:00.123456+00', 'approval_requested', 'staff:manager', 'Adjustment-2', 'A correction', NULL, '{"kind": "adjustment", "amount": "500.00 USD"}', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 'bf46084c7eb6c602251cf58e1191b00fe0faefbaadaef05ca40df3a198f6d171', 26, '25ef932febca0c98cfa081cdc679bc22', '97f2724f9432fba409981e28420e597ec097f0596bec2030eb07149706362dc6', 'house');
INSERT INTO public.players_event VALUES (27, '2024-03-03 12:01:00.123456+00', 'rule_set_created', 'staff:manager', 'Generous', '', NULL, '{"name": "Generous", "rules": {"pairplus_pays": {"pair": 2, "flush": 4, "straight": 5, "straight_flush": 40, "three_of_a_kind": 20}, "ante_bonus_pays": {"straight": 1, "straight_flush": 4, "three_of_a_kind": 3}, "ante_bonus_when_beaten": true}, "rule_set": 3, "confirmed": ["PAIRPLUS returns 109.0136%: it favours the player."], "house_edge": {"ante": "778809/20358520", "pairplus": "-498/5525"}}', NULL, '0ee69b3b32eea498bb07e965383e1cda1f20fd56718d5109cf59ec3bada01524', 27, '6f869ac16604eda6c1e4152f1775b61b', 'd908690fa58f2f4936313dcf8047b2587e838f18c47520c497af50c5816e18ed', 'house');
INSERT INTO public.players_event VALUES (29, '2024-03-03 12:01:00.123456+00', 'change_requested', 'staff:manager', 'three-card-poker-vip-high', 'A promotion', NULL, '{"risks": ["At three-card-poker-vip-high, anyone could stake 50.00 to 1000.00 USD a bet under rule set 3, \"Generous\". PAIRPLUS returns 109.0136%: it favours the player."], "request": 1}', NULL, 'd54ad991a3d924720969998dfc0850c28c61c73fa2ae89ecf00df75a7016c102', 28, 'a6d0a375d1385030b088699c4459f5e9', 'ffd321f4eed6df927e8f2863c82d907d1ddaf4062b58962d0468d6caea9ecf59', 'house');
INSERT INTO public.players_event VALUES (30, '2024-03-03 12:01:00.123456+00', 'operator_added', 'system', 'acme', '', NULL, '{"logo": "image/svg+xml 92f30707cf0263dc056e2e228bdd0ba6a686f3684ecdb6db1ec9f6be37749c97", "name": "acme", "slug": "acme", "colour": "#0a7f3c", "owns_limits": false, "frame_origins": ["https://www.acme.example"]}', NULL, '7949abb018d5de96c87946f9c00fae6465e92f68bf6c595d3f1b2cb3c7ff5d74', 29, '6a76c5819f7f5b47106ee057b2bf943b', 'd89955a2631b1ad2626b1589f2e64b6bfcbda182ff26bff481e12c3a5061089c', 'house');
INSERT INTO public.players_event VALUES (31, '2024-03-03 12:01:00.123456+00', 'operator_key_created', 'system', 'operator:tests (key 2)', '', NULL, '{"scopes": ["read", "players", "money", "manage"], "operator": "acme"}', NULL, '22615a6bf920d517e296d6e2af5307e05b0228bcb77ed5cbc3cf8bb5063eb33c', 30, '1672926dc630333d439f4595ac5af0db', 'ee1d706c1e56699dce428974b10ca3f7037330a4e01f94e6b5cdbecd4b8c7829', 'acme');
INSERT INTO public.players_event VALUES (32, '2024-03-03 12:01:00.123456+00', 'webhook_added', 'operator:tests (key 2)', '01a2c60f-103d-7265-9cb5-082eeae7d4b1', '', NULL, '{"types": null, "origin": "http://127.0.0.1:41069"}', NULL, '7e5ea44c6b512b4f0820ba9918ad197626bfa3fba6669fbb8e968497a7575727', 31, '339b6bed8980023de7e7988e710922a7', 'bccb6671eedcff207d07997c257556a528ed6145c28772ba8fd5ee30cb78d32c', 'acme');
INSERT INTO public.players_event VALUES (33, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:tests (key 2)', '', '', NULL, '{"vip": false}', '01a2c60f-10b5-7978-846b-8b86c0e62de7', 'd211fff85e0ad57572dcb82aa51746e2b1d90c87a6809a4a923764802c7ec6d7', 32, 'f46e87021e23e340e18ee632105859c7', 'be60875e04a1f5443b3659f8d59ba6ce6b3514f75d59416e8c92c59944af676c', 'acme');
INSERT INTO public.players_event VALUES (34, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:tests (key 2)', '', '', NULL, NULL, '01a2c60f-10b5-7978-846b-8b86c0e62de7', '6733e2dee8c5be449d10db7c331897408ecbda7147d4cf3f9c7a1793e710d38a', 33, '158914b43601dffe98d01d0c825461ac', 'f2bf4fa7fe28f19c2c67abab1bc4619d7e5fb0f97669c8f8822c34ed9f170a3f', 'acme');
INSERT INTO public.players_event VALUES (35, '2024-03-03 12:01:00.123456+00', 'deposit', 'operator:tests (key 2)', 'Deposit-1', '', '{"balance": "0.00 USD"}', '{"entry": 46, "amount": "50.00 USD", "balance": "50.00 USD"}', '01a2c60f-10b5-7978-846b-8b86c0e62de7', '1b709ddf7daf2a28a5e9a8d4043ed7403a338c6c682cf976b75c45c8432b4015', 34, 'da9bd2b898b271a425c7433c8c64b902', '5e1ccf29e8ea435e31a92e3eed9c4d32f3757882ff4684296b98c0c4b74ff3db', 'acme');
INSERT INTO public.players_event VALUES (36, '2024-03-03 12:01:00.123456+00', 'withdrawal', 'operator:tests (key 2)', 'Withdrawal-1', '', '{"balance": "1000.00 FUN"}', '{"entry": 52, "amount": "-1.00 FUN", "balance": "999.00 FUN"}', '01a2c60f-10b5-7978-846b-8b86c0e62de7', '60a66af421a0c2c7a867ee5f0e3e08125163a684238b3b50103ec8b1591a9559', 35, '782f8cb17ebff564a0acd877d7d6549c', 'b583822e22d8c2e70c770f0b1f1be17ede4402e7fd7f8b19f06c6d7e9e63b4ce', 'acme');
INSERT INTO public.players_event VALUES (37, '2024-03-03 12:01:00.123456+00', 'payment_cancelled', 'operator:tests (key 2)', 'Deposit-2', '', NULL, NULL, NULL, '7031bbad16594a455b932f8ad2c86881281df7cc421791ebf19bd314e7684970', 36, '64881dd6c43b165c01cf13197f992e56', '4c326fb73546ef902cbecae4598ccac6a9e5eb4cb3313e295f5fa5760e1e36df', 'acme');
INSERT INTO public.players_event VALUES (38, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:tests (key 2)', '', '', NULL, '{"vip": false, "test": true}', '01a2c60f-1205-7a66-bc73-6f4f706b1b68', 'a3a2d35821ee9e4efbdbfc5fb0a51efff4260b75481c7d77891c68fb9292d146', 37, '33b9c95f0617f4acdd46423a5d53d074', '9495fb8312f23e92e929db1ead746acdf796259e787381a60e35276f65fbd138', 'acme');
INSERT INTO public.players_event VALUES (39, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:tests (key 2)', '', '', NULL, NULL, '01a2c60f-1205-7a66-bc73-6f4f706b1b68', 'b37be9473b433e18a44ac9156432216f08451c0f28ec269325b953f700a0d99d', 38, '5687dda03d69999db5ef7abaa4b6ee7b', '72ab1d0f6dc3ea093184ae1decda2471c3ae08199882e2dd413f5e30bfa393a0', 'acme');
INSERT INTO public.players_event VALUES (40, '2024-03-03 12:01:00.123456+00', 'deposit', 'operator:tests (key 2)', 'Deposit-3', '', '{"balance": "0.00 USD"}', '{"entry": 53, "amount": "400.00 USD", "balance": "400.00 USD"}', '01a2c60f-1205-7a66-bc73-6f4f706b1b68', '500b1f3ee2e3e5af38a1f9984cae0119f7969d35708e7998be2a2b73907272a8', 39, 'd1b506b91a7bac8e67ab59500fc8dc77', '34f96bf5a84277077a63a25b15135a5df1dad399b7c4685e14fcf3e5f989960f', 'acme');
INSERT INTO public.players_event VALUES (41, '2024-03-03 12:01:00.123456+00', 'player_created', 'import', '', '', NULL, '{"vip": false, "test": false, "status": "active"}', '01a2c60f-12da-7f8d-8b8b-7d04c887854b', '56741603fb59a85dd91b56d059081b59fc46087a05f14d0fd94aa145f6f4d488', 40, '7ffe6547f4c3098989f8cc9304411e22', 'fc1b5c5d13ae2d7104f15477280a18baf20178d764b368535f56e9ce05a90527', 'acme');
INSERT INTO public.players_event VALUES (42, '2024-03-03 12:01:00.123456+00', 'player_created', 'import', '', '', NULL, '{"vip": false, "test": false, "status": "blocked"}', '01a2c60f-12db-7103-af50-d69bb5f9c4d9', '6beabd5e47a73cccbf01778736c78440b5c6177ed66e1bbfd444940e2839d49c', 41, '3bacb890b000309963151335568af2e7', 'abd7a90d3d14102684a97e2d5e896dfa3b4ff04df17799ae98189291a2e33e35', 'acme');
INSERT INTO public.players_event VALUES (43, '2024-03-03 12:01:00.123456+00', 'adjustment', 'import', 'opening:01a2c60f-12da-7f8d-8b8b-7d04c887854b:USD', 'Opening balance', '{"balance": "0.00 USD"}', '{"entry": 54, "amount": "12.50 USD", "balance": "12.50 USD"}', '01a2c60f-12da-7f8d-8b8b-7d04c887854b', '88fc953123a5d1e92d836ce8c543b60fa51a3994574a6f721855cbbb9ded48b3', 42, '272b792691dd3f94713b7c2c72f2c987', 'bcaddb5a35120a7fed1d19680fc04f922cedf2747f0d7dc72fc5f15eb053ba04', 'acme');
INSERT INTO public.players_event VALUES (44, '2024-03-03 12:01:00.123456+00', 'operator_added', 'system', 'orbit', '', NULL, '{"logo": null, "name": "orbit", "slug": "orbit", "colour": "", "owns_limits": false, "frame_origins": []}', NULL, '6b5efcf5d935baf307e25fbd7e432a0645a2211a9cf32fc19e08d406b89453d6', 43, 'e201588b691199e2ee57cfabb2cbd1c8', 'ee5063102efad17222edd2d22d3a2554b7512318392b7e2289bab3ba48acc5c5', 'house');
INSERT INTO public.players_event VALUES (45, '2024-03-03 12:01:00.123456+00', 'wallet_connected', 'system', 'orbit', '', NULL, '{"origin": "http://127.0.0.1:36067"}', NULL, 'a191474ea241326d426fa54180f87af8fa0b6b14692e6cfedd9fe04bf1e9812a', 44, '0efa17727ebadd9a141a9076b4eb5803', 'a0549237916e374611a122fd092f7b46271f8e5f5ceccf37a509361873b57bbc', 'orbit');
INSERT INTO public.players_event VALUES (46, '2024-03-03 12:01:00.123456+00', 'operator_key_created', 'system', 'operator:tests (key 3)', '', NULL, '{"scopes": ["read", "players", "money", "manage"], "operator": "orbit"}', NULL, '4f17a29d0b9500140823efd189ba01ff03d653b134bfb6469329986b48097415', 45, 'b18238f5399286f1fb4456bf8f89f65f', '4a42230bb57e99525305f99c4f1683d0f07ed5d78383d3362935b2d03849447d', 'orbit');
INSERT INTO public.players_event VALUES (47, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:orbit (launcher)', '', '', NULL, '{"vip": false}', '01a2c60f-1336-7f48-b28f-04303cce02fa', 'c0317934ade42aac96ed2de63f768df0439da5ef1a610dbf01935920b93a340f', 46, 'ac83a313a18b80bba4406c18113ce2f5', 'ddc8965721737e36e1693a5d77c646fd3817426e0bbfe21c969474b6aab1943d', 'orbit');
INSERT INTO public.players_event VALUES (48, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:orbit (launcher)', '', '', NULL, NULL, '01a2c60f-1336-7f48-b28f-04303cce02fa', '067826ccc1592651de3a9ebc9e8da4713f417cec304309eed2460e9d61388a00', 47, 'e1508937a89322a135f633aec7fcf235', 'ce2f2c02c566b7ce550575a617f73a631873b0e1753bc169897c0022bd5bb7cf', 'orbit');
INSERT INTO public.players_event VALUES (49, '2024-03-03 12:01:00.123456+00', 'void', 'operator:tests (key 3)', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'A fault', '{"status": "settled", "balance": "0.00 USD"}', '{"status": "void", "balance": "0.00 USD"}', '01a2c60f-1336-7f48-b28f-04303cce02fa', 'a4dda860229ba882c1ae0e25a48fdfc25c3fed6376f46adadc6e1601169a5923', 48, 'ea13e5acdafe194747434266d8a6271a', '31a3568f3914b35b5982bbe58dfd50c5dcdeeb4245b16a3e416d8e4d11576988', 'orbit');
INSERT INTO public.players_event VALUES (50, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:orbit (launcher)', '', '', NULL, '{"vip": false, "test": true}', '01a2c60f-1523-754f-91b6-653f5138a5bb', 'e439e64b6e0c0c64b3055cd6b28e59f852eb05730c95a9de5adc6c21ed74fc01', 49, '62b4542988322f4ee3b75a529a6030dd', 'b9a9d94f90fa49d672b836ccba1b8064df4de75cda59c78ec1e6dd094e92d860', 'orbit');
INSERT INTO public.players_event VALUES (51, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:orbit (launcher)', '', '', NULL, NULL, '01a2c60f-1523-754f-91b6-653f5138a5bb', '3438e4422209fb84c2cac7caf5ce82f96dbf2cb4ce859de430c581651c284f23', 50, 'fe70ca6500d74dc58b2b17ac0604c5c9', '6f7d92377b601137b09d2346ab41ad1322b8666c5483a763bf826367a669bbb9', 'orbit');
INSERT INTO public.players_event VALUES (52, '2024-03-03 12:31:00.123456+00', 'player_created', 'operator:tests (key 2)', '', '', NULL, '{"vip": false}', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9', '62b632ca19e0a872366b33bc527950f196c4e578c5d51b38bbcedfb36f7cfbc2', 51, '4e3224de263b45c78bae8eea9dd82460', '4076e26420a0c29faf11740a3167f0eab02b9296801a74ec6b432b9d95c96d88', 'acme');
INSERT INTO public.players_event VALUES (53, '2024-03-03 12:31:00.123456+00', 'token_issued', 'operator:tests (key 2)', '', '', NULL, NULL, '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9', 'c559dfece530da7f8cb94e8f460224d26873ef0a3cc8e883ef817ae955587bc8', 52, '6a194ccf1baff7e89ee72acf92932761', 'a3e730eb622c94b67b0f7bf28ed7220df7b41b2172ad7e6f4bd4acf8af34d1d6', 'acme');
INSERT INTO public.players_event VALUES (54, '2024-03-03 12:31:00.123456+00', 'limit_set', 'player', 'wager limit per day', '', '{"amount": null}', '{"amount": "5.00 USD"}', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9', '56059862dea01aa8c5eecf3d637aabc3a29cce8a0e4cf977683235e38cfdea5e', 53, '6bac46aeaa20326de960e1acd42931a3', '7558d2cb865cc5e938e4deb154f2cf7aa00f38a2cd45e48e8221c38ddbe96ce1', 'acme');
INSERT INTO public.players_event VALUES (55, '2024-03-03 12:31:00.123456+00', 'exclusion', 'player', '', '', '{"until": null}', '{"until": "9999-01-01T00:00:00Z"}', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9', 'b0db2ed5ffa4eb52d2ba035105365f63e5ffb3fb57b32c8b3a4f0075ac17390b', 54, 'c55f0b14ff131272e8c120aaa3cfc8bf', '4e419fa6380b97a90a476ce5f39aafb6b85aff05ab2ecf1b6f68dcbb32f6b2de', 'acme');
INSERT INTO public.players_event VALUES (56, '2024-03-03 12:31:00.123456+00', 'player_changed', 'operator:tests (key 2)', '', '', '{"vip": false, "status": "active"}', '{"vip": false, "status": "blocked"}', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9', 'c35ad2d9c4c5b37d046bb7b4e73ee2957fad084d0130d872082f9ad45811d63f', 55, '573b9a638ffce434f149d093afe5b697', '9b73ab35c818428ffd088720c1678f4ba7f77b88257f4fd4f92e27e0545d9b9f', 'acme');
INSERT INTO public.players_event VALUES (57, '2024-03-03 12:31:00.123456+00', 'player_erased', 'operator:tests (key 2)', '', '', NULL, NULL, '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9', '1e6c8ac1e3141c86a6fcc7163f6e07e56dcc5a8df65580dcfa95c45448ef2866', 56, '5c3c51fda820603bf6de12a1077876ef', '81533542f6e78f0733d33fa4e3a050f0b2589175af655dd6ec195a51226d7815', 'acme');
INSERT INTO public.players_event VALUES (58, '2024-03-03 12:31:00.123456+00', 'player_created', 'operator:tests (key 2)', '', '', NULL, '{"vip": false}', '01a2c60f-1a22-7864-a817-5d0e72148eaa', '746f38948d76986114c5c780035b8b8095aa3b1864feb1c3122525afbd681ea4', 57, '73a425eca396499f0e186bf59019e35d', 'e7aaae49d7b795bb5c6238b4d47efd6e81739be39b59fab1dee2337eb09fe965', 'acme');
INSERT INTO public.players_event VALUES (59, '2024-03-03 12:31:00.123456+00', 'token_issued', 'operator:tests (key 2)', '', '', NULL, NULL, '01a2c60f-1a22-7864-a817-5d0e72148eaa', '88c85e648ca6de721dff6e94661e3d47107752d604f36c47330ca9eee305df14', 58, '6680db6945511d89ed251c68dc912676', '73053d9c99bcec8d74c70cec948d4ceb0a5de5ba3a4205aa4fef6b17428adb44', 'acme');
INSERT INTO public.players_event VALUES (60, '2024-03-03 12:31:00.123456+00', 'limit_set', 'player', 'wager limit per day', '', '{"amount": null}', '{"amount": "5.00 USD"}', '01a2c60f-1a22-7864-a817-5d0e72148eaa', '323c7ceb0472a7c8bf5536fde8d64b92d6d637b7aa17ad5301a642a81c5f267a', 59, '834da714d70ea86a9b5797e3db774776', '2ad57a487e0aa255d45ea2ea482b8b234c1f13d018cc4d3d2986e91a1d072034', 'acme');
INSERT INTO public.players_event VALUES (61, '2024-03-03 12:31:00.123456+00', 'exclusion', 'player', '', '', '{"until": null}', '{"until": "9999-01-01T00:00:00Z"}', '01a2c60f-1a22-7864-a817-5d0e72148eaa', 'ef975a1ed2178f8e3b9dea7253c6db55b09f602629e058577958c5b0c412f1ef', 60, 'ace6af24d339b43f670c0a6e67c64912', '9ccfc89149617eb99f03f015c6b9042a273e3231ef2a2ceeb33ac1ba50358c71', 'acme');
INSERT INTO public.players_event VALUES (62, '2024-03-03 12:31:00.123456+00', 'player_changed', 'operator:tests (key 2)', '', '', '{"vip": false, "status": "active"}', '{"vip": false, "status": "blocked"}', '01a2c60f-1a22-7864-a817-5d0e72148eaa', '136084bdaade93aaabe67ff6737a7920ed493614e8ab1a1460d8bea80c171390', 61, '8ad2f31c98f4b9f8f0d2be0b0d73f444', '770d9002327e230ac9eeabc1c8f95a600c9f7cfe04698cae869a67d816c8cccc', 'acme');
INSERT INTO public.players_event VALUES (63, '2024-03-03 12:31:00.123456+00', 'player_erased', 'operator:tests (key 2)', '', '', NULL, NULL, '01a2c60f-1a22-7864-a817-5d0e72148eaa', 'fd98c4ed694245caeca51b72e841861e8bb9371c6302f95bfaac0e788d72ca37', 62, 'd261a4e097606316721a7edd258456b3', '96cfd88025a968bd30743e350ca29691fcff851a63657b4d98ad338fe6b8a546', 'acme');
INSERT INTO public.players_event VALUES (65, '2024-03-03 13:01:00.123456+00', 'approval_requested', 'operator:tests (key 2)', 'Gift-1', 'A prize', NULL, '{"kind": "adjustment", "amount": "500.00 USD"}', '01a2c60f-10b5-7978-846b-8b86c0e62de7', NULL, NULL, NULL, NULL, 'acme');
INSERT INTO public.players_event VALUES (66, '2024-03-03 13:01:00.123456+00', 'deposit', 'operator:tests (key 2)', 'Deposit-4', '', '{"balance": "52.00 USD"}', '{"entry": 71, "amount": "5.00 USD", "balance": "57.00 USD"}', '01a2c60f-10b5-7978-846b-8b86c0e62de7', NULL, NULL, NULL, NULL, 'acme');
INSERT INTO public.players_event VALUES (67, '2024-03-03 13:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2c60f-1f14-76b9-9ec2-de9379e034ab', NULL, NULL, NULL, NULL, 'house');
INSERT INTO public.players_event VALUES (68, '2024-03-03 13:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2c60f-1f14-76b9-9ec2-de9379e034ab', NULL, NULL, NULL, NULL, 'house');
INSERT INTO public.players_event VALUES (69, '2024-03-03 13:01:00.123456+00', 'rule_set_created', 'staff:manager', 'One deck', '', NULL, '{"name": "One deck", "rules": {"decks": 1, "spread_pays": {"1": 5, "2": 4, "3": 2, "4": 1, "5": 1, "6": 1, "7": 1, "8": 1, "9": 1, "10": 1, "11": 1}, "three_of_a_kind_pays": 11}, "rule_set": 4, "confirmed": [], "house_edge": {"bet": "523/16575"}}', NULL, NULL, NULL, NULL, NULL, 'house');
INSERT INTO public.players_event VALUES (70, '2024-03-03 13:01:00.123456+00', 'rules_changed', 'staff:manager', 'red-dog-white-low', 'A trial', '{"name": "Red Dog, house rules", "rule_set": 1, "house_edge": {"bet": "17533/626665"}}', '{"name": "One deck", "rule_set": 4, "confirmed": [], "house_edge": {"bet": "523/16575"}}', NULL, NULL, NULL, NULL, NULL, 'house');
INSERT INTO public.players_event VALUES (71, '2024-03-03 13:01:00.123456+00', 'rules_changed', 'staff:manager', 'red-dog-white-low', 'The trial is over', '{"name": "One deck", "rule_set": 4, "house_edge": {"bet": "523/16575"}}', '{"name": "Red Dog, house rules", "rule_set": 1, "confirmed": [], "house_edge": {"bet": "17533/626665"}}', NULL, NULL, NULL, NULL, NULL, 'house');
INSERT INTO public.players_event VALUES (72, '2024-03-03 13:01:00.123456+00', 'staff_signed_in', 'staff:root', '127.0.0.1', '', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'house');
INSERT INTO public.players_eventcheckpoint VALUES (1, 6, '632f2af1f648f32e6f515fd3715be9f47fd08a5694480cec02226c310a35ccb1', 1, '2024-03-03 12:00:00.123456+00', '{"value": "e13838c9fda13975d93dd31e547174e8c76bd2a868c0c6dc4f312ecfad3428ec3941951472704da7a6bed7884245addf97dac4e05ef6121ded377ecdab33f001", "public_key": "3b9dbce16c93c289dcc77c5ee74236ac8ded8627e847786c666063071a9241cb"}');
INSERT INTO public.players_eventcheckpoint VALUES (2, 50, '3438e4422209fb84c2cac7caf5ce82f96dbf2cb4ce859de430c581651c284f23', 2, '2024-03-03 12:31:00.123456+00', '{"value": "f573b8916a07fea79dd99720527a442e75412a01b54f870a6ae87f9d1d560adc15a98a0b262eb5865a350ad6f06276323d15ccb3f74a8103a3395b843c0ad50b", "public_key": "6b482720d81175e69cee48aefc0818c9436bffdc15b756eb67b372697ba8da97"}');
INSERT INTO public.players_eventcheckpoint VALUES (3, 62, 'fd98c4ed694245caeca51b72e841861e8bb9371c6302f95bfaac0e788d72ca37', 2, '2024-03-03 13:01:00.123456+00', '{"value": "4ae8a2e5075db60434ceaafb0a52119636e68e41673a9e5428e70e8b5aedec7ab638209d3250407781f093d789a0120f1563f67791134fcb7dae7cd13d1abc04", "public_key": "6b482720d81175e69cee48aefc0818c9436bffdc15b756eb67b372697ba8da97"}');
INSERT INTO public.players_logo VALUES ('acme', '\x3c73766720786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030302f737667222076696577426f783d2230203020322032223e3c636972636c652063783d2231222063793d22312220723d2231222f3e3c2f7376673e0a', 'image/svg+xml', '92f30707cf0263dc056e2e228bdd0ba6a686f3684ecdb6db1ec9f6be37749c97');
INSERT INTO public.players_operator VALUES ('house', 'House', '[]', NULL, NULL, '2024-03-01 12:00:00+00', false, '', false);
INSERT INTO public.players_operator VALUES ('acme', 'acme', '["https://www.acme.example"]', NULL, NULL, '2024-03-03 12:01:00.123456+00', false, '#0a7f3c', false);
INSERT INTO public.players_operator VALUES ('orbit', 'orbit', '[]', NULL, NULL, '2024-03-03 12:01:00.123456+00', true, '', false);
INSERT INTO public.players_operatorevent VALUES (1, 1, 'payment.made', '{"kind": "deposit", "entry": 2, "amount": "200.00", "balance": "200.00", "currency": "USD", "reference": "Deposit-1"}', '2024-03-01 12:00:00+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (2, 2, 'payment.made', '{"kind": "deposit", "entry": 3, "amount": "30.00", "balance": "230.00", "currency": "USD", "reference": "Deposit-2"}', '2024-03-01 12:00:00+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (3, 3, 'payment.reversed', '{"kind": "reversal", "entry": 4, "amount": "-30.00", "balance": "200.00", "currency": "USD", "reference": "Deposit-2"}', '2024-03-01 12:00:00+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (4, 4, 'payment.made', '{"kind": "withdrawal", "entry": 5, "amount": "-12.34", "balance": "187.66", "currency": "USD", "reference": "Withdrawal-1"}', '2024-03-01 12:00:00+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (5, 5, 'round.ended', '{"paid": "9.00", "round": "01a2c60f-0613-7725-8b8e-aaf66c5064a6", "table": "three-card-poker-white-low", "staked": "5.50", "currency": "USD"}', '2024-03-01 12:00:00+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (6, 6, 'round.ended', '{"paid": "9.00", "round": "01a2c60f-0669-76bd-b0ce-11cd50a2a468", "table": "three-card-poker-white-low", "staked": "6.50", "currency": "USD"}', '2024-03-01 12:00:00+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (7, 7, 'round.ended', '{"paid": "0.00", "round": "01a2c60f-0718-7a24-98db-bb0c23f5f842", "table": "red-dog-white-low", "staked": "2.00", "currency": "FUN"}', '2024-03-01 12:00:00+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (8, 8, 'round.ended', '{"paid": "0.00", "round": "01a2c60f-0747-7aac-8859-c6e15f154f96", "table": "three-card-poker-white-low", "staked": "1.00", "currency": "FUN"}', '2024-03-03 12:00:00.123456+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (23, 1, 'payment.made', '{"kind": "deposit", "entry": 46, "amount": "50.00", "balance": "50.00", "currency": "USD", "reference": "Deposit-1"}', '2024-03-03 12:01:00.123456+00', 'acme', '01a2c60f-10b5-7978-846b-8b86c0e62de7');
INSERT INTO public.players_operatorevent VALUES (24, 2, 'round.ended', '{"paid": "4.00", "round": "01a2c60f-1131-769c-ad5a-aa218c3dbc06", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "USD"}', '2024-03-03 12:01:00.123456+00', 'acme', '01a2c60f-10b5-7978-846b-8b86c0e62de7');
INSERT INTO public.players_operatorevent VALUES (25, 3, 'payment.made', '{"kind": "withdrawal", "entry": 52, "amount": "-1.00", "balance": "999.00", "currency": "FUN", "reference": "Withdrawal-1"}', '2024-03-03 12:01:00.123456+00', 'acme', '01a2c60f-10b5-7978-846b-8b86c0e62de7');
INSERT INTO public.players_operatorevent VALUES (26, 4, 'payment.made', '{"kind": "deposit", "entry": 53, "amount": "400.00", "balance": "400.00", "currency": "USD", "reference": "Deposit-3"}', '2024-03-03 12:01:00.123456+00', 'acme', '01a2c60f-1205-7a66-bc73-6f4f706b1b68');
INSERT INTO public.players_operatorevent VALUES (9, 9, 'round.ended', '{"paid": "0.00", "round": "01a2c60f-0a0e-7a3d-98b0-ddab97948607", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "FUN"}', '2024-03-03 12:00:00.123456+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (10, 10, 'round.ended', '{"paid": "3.00", "round": "01a2c60f-0a5c-7950-9d1c-77d39c795f68", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "FUN"}', '2024-03-03 12:00:00.123456+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (11, 11, 'round.voided', '{"paid": "3.00", "round": "01a2c60f-0a5c-7950-9d1c-77d39c795f68", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "FUN"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (12, 12, 'round.ended', '{"paid": "0.00", "round": "01a2c60f-0aae-7159-9ac3-e78053455eb9", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "FUN"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (27, 1, 'round.ended', '{"paid": "3.00", "round": "01a2c60f-147b-7fec-b9a4-c5580c4e7c2f", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "USD"}', '2024-03-03 12:01:00.123456+00', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.players_operatorevent VALUES (28, 2, 'round.voided', '{"paid": "3.00", "round": "01a2c60f-147b-7fec-b9a4-c5580c4e7c2f", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "USD"}', '2024-03-03 12:01:00.123456+00', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.players_operatorevent VALUES (13, 13, 'round.voided', '{"paid": "0.00", "round": "01a2c60f-0aae-7159-9ac3-e78053455eb9", "table": "three-card-poker-white-low", "staked": "2.00", "currency": "FUN"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (14, 14, 'player.limit_changed', '{"kind": "wager", "amount": "5.00", "period": "day", "set_by": "player", "currency": "USD", "effective_at": "2024-03-03T12:01:00.123Z"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0b01-700a-93ba-fd1c26392de6');
INSERT INTO public.players_operatorevent VALUES (15, 15, 'player.limit_changed', '{"kind": "wager", "amount": "50.00", "period": "day", "set_by": "player", "currency": "USD", "effective_at": "2024-03-04T12:01:00.123Z"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0b01-700a-93ba-fd1c26392de6');
INSERT INTO public.players_operatorevent VALUES (16, 16, 'player.limit_changed', '{"kind": "deposit", "amount": "25.00", "period": "day", "set_by": "house", "currency": "USD", "effective_at": "2024-03-03T12:01:00.123Z"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0b01-700a-93ba-fd1c26392de6');
INSERT INTO public.players_operatorevent VALUES (17, 17, 'payment.made', '{"kind": "deposit", "entry": 40, "amount": "20.00", "balance": "20.00", "currency": "USD", "reference": "Deposit-3"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0b01-700a-93ba-fd1c26392de6');
INSERT INTO public.players_operatorevent VALUES (18, 18, 'round.ended', '{"paid": "0.00", "round": "01a2c60f-0bf9-7b24-a696-1cbc12a46153", "table": "three-card-poker-white-low", "staked": "4.00", "currency": "USD"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0b01-700a-93ba-fd1c26392de6');
INSERT INTO public.players_operatorevent VALUES (19, 19, 'player.excluded', '{"until": "2024-04-02T12:01:00.123Z"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0c14-7e21-a3dd-63f7b8c733ed');
INSERT INTO public.players_operatorevent VALUES (20, 20, 'player.excluded', '{"until": null}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0cd6-7fec-8111-32af616c8d29');
INSERT INTO public.players_operatorevent VALUES (21, 21, 'player.changed', '{"vip": true, "status": "blocked"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-0d51-79ab-b285-828d30de0c02');
INSERT INTO public.players_operatorevent VALUES (22, 22, 'payment.made', '{"kind": "adjustment", "entry": 45, "amount": "-1.50", "balance": "192.16", "currency": "USD", "reference": "Adjustment-1"}', '2024-03-03 12:01:00.123456+00', 'house', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42');
INSERT INTO public.players_operatorevent VALUES (29, 5, 'player.limit_changed', '{"kind": "wager", "amount": "5.00", "period": "day", "set_by": "player", "currency": "USD", "effective_at": "2024-03-03T12:31:00.123Z"}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9');
INSERT INTO public.players_operatorevent VALUES (30, 6, 'player.excluded', '{"until": null}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9');
INSERT INTO public.players_operatorevent VALUES (31, 7, 'player.changed', '{"vip": false, "status": "blocked"}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9');
INSERT INTO public.players_operatorevent VALUES (32, 8, 'player.erased', '{}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9');
INSERT INTO public.players_operatorevent VALUES (33, 9, 'player.limit_changed', '{"kind": "wager", "amount": "5.00", "period": "day", "set_by": "player", "currency": "USD", "effective_at": "2024-03-03T12:31:00.123Z"}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-1a22-7864-a817-5d0e72148eaa');
INSERT INTO public.players_operatorevent VALUES (34, 10, 'player.excluded', '{"until": null}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-1a22-7864-a817-5d0e72148eaa');
INSERT INTO public.players_operatorevent VALUES (35, 11, 'player.changed', '{"vip": false, "status": "blocked"}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-1a22-7864-a817-5d0e72148eaa');
INSERT INTO public.players_operatorevent VALUES (36, 12, 'player.erased', '{}', '2024-03-03 12:31:00.123456+00', 'acme', '01a2c60f-1a22-7864-a817-5d0e72148eaa');
INSERT INTO public.players_operatorevent VALUES (38, NULL, 'payment.made', '{"kind": "deposit", "entry": 71, "amount": "5.00", "balance": "57.00", "currency": "USD", "reference": "Deposit-4"}', '2024-03-03 13:01:00.123456+00', 'acme', '01a2c60f-10b5-7978-846b-8b86c0e62de7');
INSERT INTO public.players_operatorevent VALUES (39, NULL, 'round.ended', '{"paid": "1.00", "round": "01a2c60f-21ac-7d90-a5e2-e42c7840c1c7", "table": "red-dog-white-low", "staked": "1.00", "currency": "USD"}', '2024-03-03 13:01:00.123456+00', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.players_operatorkey VALUES (3, '35e7240e35b9dffa95cb986b45afaeb5cf140dc5c6292dc6be03454deceff084', 'tests', '2024-03-03 12:01:00.123456+00', NULL, NULL, '2024-03-03 12:01:00.123456+00', '["read", "players", "money", "manage"]', 'orbit');
INSERT INTO public.players_operatorkey VALUES (2, '697cc4883d55211e2f5336b1d53d407c6777193deb29dcb38a7fb15605be8228', 'tests', '2024-03-03 12:01:00.123456+00', NULL, NULL, '2024-03-03 13:01:00.123456+00', '["read", "players", "money", "manage"]', 'acme');
INSERT INTO public.players_operatorkey VALUES (1, '796543ee29cc6a6fd1d17dfb9575b7154d6f30ad5974ee687e77d6ba4d771cd0', 'cashier', '2024-03-01 12:00:00+00', NULL, NULL, '2024-03-03 13:01:00.123456+00', '["read", "players", "money", "metrics"]', 'house');
INSERT INTO public.players_player VALUES ('01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', 'regular', 'regular', 'pbkdf2_sha256$1000000$YTHdliWDPyejFgKArQrmDC$7c9R7hsowF30+yGAljvuzjVhw/lhd4F2ztIO/qY+ckI=', NULL, false, 'active', NULL, '2024-03-01 12:00:00+00', NULL, NULL, false, 'house');
INSERT INTO public.players_player VALUES ('01a2c60f-0b01-700a-93ba-fd1c26392de6', 'limited', 'limited', '!JUJPyGr674gYRMFHhyDRlg5W8CMl386qqmr8PHLY', NULL, false, 'active', NULL, '2024-03-03 12:01:00.123456+00', NULL, NULL, false, 'house');
INSERT INTO public.players_player VALUES ('01a2c60f-0c14-7e21-a3dd-63f7b8c733ed', 'resting', 'resting', '!yDsbxxIUrJSVIgtZ1a82ERmNpnlDXfuUJV92CzSl', NULL, false, 'active', '2024-04-02 12:01:00.123456+00', '2024-03-03 12:01:00.123456+00', NULL, NULL, false, 'house');
INSERT INTO public.players_player VALUES ('01a2c60f-0cd6-7fec-8111-32af616c8d29', 'excluded', 'excluded', '!lzldE4zgwIOp3iIEsdfMurRR3qh2ktJtkD9dAqfZ', NULL, false, 'active', '9999-01-01 00:00:00+00', '2024-03-03 12:01:00.123456+00', NULL, NULL, false, 'house');
INSERT INTO public.players_player VALUES ('01a2c60f-0d51-79ab-b285-828d30de0c02', 'blocked', 'blocked', '!OWv552M4APqjr5N73cs4raD97IZYjR2WbS5Bzl2F', NULL, true, 'blocked', NULL, '2024-03-03 12:01:00.123456+00', NULL, NULL, false, 'house');
INSERT INTO public.players_player VALUES ('01a2c60f-10b5-7978-846b-8b86c0e62de7', 'guest', 'guest', '!oQEZ1vWxRbc5iuKevNN7XmZI3oNEZ86nenMcdTLi', '1001', false, 'active', NULL, '2024-03-03 12:01:00.123456+00', NULL, NULL, false, 'acme');
INSERT INTO public.players_player VALUES ('01a2c60f-1205-7a66-bc73-6f4f706b1b68', 'tester', 'tester', '!q8x18q6so7UhC5YXxfDQG7ZOJGkXeqIY3z16cIta', 'qa-1', false, 'active', NULL, '2024-03-03 12:01:00.123456+00', NULL, NULL, true, 'acme');
INSERT INTO public.players_player VALUES ('01a2c60f-12da-7f8d-8b8b-7d04c887854b', 'player-0b1141d91ec31cd4', 'player-0b1141d91ec31cd4', '!YOLdThq6UmmqYpeQjbtDohPQNy0HZr3PWjOY3cbk', '007', false, 'active', NULL, '2024-03-03 12:01:00.123456+00', NULL, '7aa78bc1e362f6e6fe910bee621b5fbf8126970f0a8bf211b2b2a1c8bb3f246b', false, 'acme');
INSERT INTO public.players_player VALUES ('01a2c60f-12db-7103-af50-d69bb5f9c4d9', 'player-f2445109d4227b30', 'player-f2445109d4227b30', '!YOLdThq6UmmqYpeQjbtDohPQNy0HZr3PWjOY3cbk', '008', false, 'blocked', NULL, '2024-03-03 12:01:00.123456+00', NULL, '35e3cd435e07b53d3ebcb61bd681c16f558019db09cc205ce5f02d9baa405ea3', false, 'acme');
INSERT INTO public.players_player VALUES ('01a2c60f-1336-7f48-b28f-04303cce02fa', 'player-2355d21f3e033d09', 'player-2355d21f3e033d09', '!s7YmUwzQBgB5M3iTs4T0OQQvlnwLSScVth55kmby', 'ann', false, 'active', NULL, '2024-03-03 12:01:00.123456+00', NULL, NULL, false, 'orbit');
INSERT INTO public.players_player VALUES ('01a2c60f-1523-754f-91b6-653f5138a5bb', 'player-2d8adc156d8fcc5f', 'player-2d8adc156d8fcc5f', '!jhSgyE4MdiNfqWJfAjPo0TPp0Fd78m4szshBbJI3', NULL, false, 'active', NULL, '2024-03-03 12:01:00.123456+00', NULL, NULL, true, 'orbit');
INSERT INTO public.players_player VALUES ('01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9', 'erased-f41108325b015445', 'erased-f41108325b015445', '!iLd6zD1wWtKfk1zESLaU9byvzTyuwQdAbaSYlbCq', NULL, false, 'blocked', '9999-01-01 00:00:00+00', '2024-03-03 12:31:00.123456+00', '2024-03-03 12:31:00.123456+00', 'ac639cae63ee78e43c62099842075d11321882dcf45a9c09fa9c8932febb7cc1', false, 'acme');
INSERT INTO public.players_player VALUES ('01a2c60f-1a22-7864-a817-5d0e72148eaa', 'erased-09be57242f7b5aba', 'erased-09be57242f7b5aba', '!zsnTh13E3t9rA248Yi24j59XtEDm1ptppBkU23KC', NULL, false, 'blocked', '9999-01-01 00:00:00+00', '2024-03-03 12:31:00.123456+00', '2024-03-03 12:31:00.123456+00', 'a37bd29ae9f9d7429c90e4040f02fdbf70d1e6c3ce7e4025c484be5b203e48dc', false, 'acme');
INSERT INTO public.players_player VALUES ('01a2c60f-1f14-76b9-9ec2-de9379e034ab', 'absent', 'absent', '!jel54OliAXCGpeS8I1DMt8F3VRW1AeDFTZKgxtWs', NULL, false, 'active', NULL, '2024-03-03 13:01:00.123456+00', NULL, NULL, false, 'house');
INSERT INTO public.players_staff VALUES (2, 'pbkdf2_sha256$1000000$0sf4tFC0bUI83MiRpfsNN6$NlcERmROWT9nl+Nt+a43g6ktBEdbXhC5BssqYNVR/Yg=', NULL, false, 'manager', '', '', '', true, true, '2024-03-01 12:00:00+00', NULL);
INSERT INTO public.players_staff VALUES (1, 'pbkdf2_sha256$1000000$waGOtT1DJembjBJ73U5eTP$sXdFeIvVj6icBh4u0xSCYIaTKl4oP35Zs6DxnuWdRDc=', '2024-03-03 13:01:00.123456+00', true, 'root', '', '', '', true, true, '2024-03-01 12:00:00+00', NULL);
INSERT INTO public.players_staff_groups VALUES (1, 2, 3);
INSERT INTO public.players_token VALUES (3, '5ad6185f2d1ebd8c5e634d035c5abfecff0b6288ebd954729832046b4edd224b', 'bearer', '2024-03-03 12:00:00.123456+00', '2024-03-04 12:00:00.123456+00', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', NULL, NULL);
INSERT INTO public.players_token VALUES (5, '36307433ad48fcca539c99b34b736b581821a67714cf8a221ae4fa874ec23d80', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2c60f-0b01-700a-93ba-fd1c26392de6', NULL, NULL);
INSERT INTO public.players_token VALUES (7, '4e7afefdf9f4cb828fdd14be42e7b1434383b2e6e4fbedbc1e92f894734d3cd4', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2c60f-0c14-7e21-a3dd-63f7b8c733ed', NULL, NULL);
INSERT INTO public.players_token VALUES (9, '0a3f15232bf458e828bfa8b032f75b0d4fbdf533f1834a8ededd784936b75142', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2c60f-0cd6-7fec-8111-32af616c8d29', NULL, NULL);
INSERT INTO public.players_token VALUES (11, '012d8bc480a16c838c908159e88c2d6f02b51321dbe57b1d7040b0ec91b142db', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2c60f-0d51-79ab-b285-828d30de0c02', NULL, NULL);
INSERT INTO public.players_token VALUES (13, '11ce720692b80d9b744920971ebd4c535b34c695a7ae81455be420cf144270d4', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2c60f-10b5-7978-846b-8b86c0e62de7', NULL, NULL);
INSERT INTO public.players_token VALUES (15, '00f4b8ef301a05fc4b0758369d0d3d79dae57aa344fc741bf806c81acae1b0c2', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2c60f-1205-7a66-bc73-6f4f706b1b68', NULL, NULL);
INSERT INTO public.players_token VALUES (17, '60a89ec6aad2ff333fb1c8b8d59ac3f7db6739c872362e0f44ac4c10039f84b0', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2c60f-1336-7f48-b28f-04303cce02fa', '{"table": "three-card-poker-white-low", "locale": null, "currency": "USD", "return_url": null, "deposit_url": null}', '14310126-5c2c-4aac-8717-331885f2a9ca');
INSERT INTO public.players_token VALUES (23, '7553e0225cb512eca98dce0bbe67793803804edd9b550c7196d03c5538d3cd5e', 'launch_code', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:03:00.123456+00', '01a2c60f-1f14-76b9-9ec2-de9379e034ab', '{"table": null, "locale": null, "currency": null, "return_url": null, "deposit_url": null}', NULL);
INSERT INTO public.players_token VALUES (24, '0934b0e355e4298949c75f95b645b2385c09cfa7d20c36bca20b45bcb02ae78c', 'bearer', '2024-03-03 13:01:00.123456+00', '2024-03-04 13:01:00.123456+00', '01a2c60f-1f14-76b9-9ec2-de9379e034ab', NULL, NULL);
INSERT INTO public.seamless_launch VALUES ('876ff8f50887a2ec39ea0859ddecb2264f821841cb95597d160842e8609f2c3f', 'gAAAAABrNMBGWnBBFT_V8-2AM8cPYxvIaaLb2ji37TM2K-yyvamiXHR5e8CrEMdf07-RN7BcjtlAaSrpni4-vPP7XtUqH-G5K5q2vwE6TykUMERUvHs2ipR9oLchbTCaDTDbrQhXzIglsmqdH7SQvs6pqTKnqAq3ihStQOHJUT17x4G8GOkMuxE0FmrDV58Q3cdjWNkSDssE', NULL, 'orbit');
INSERT INTO public.seamless_operatorwallet VALUES ('orbit', 'http://127.0.0.1:36067/wallet', 'gAAAAABrNMBGhLbjs5gegaip8XxpChiOh91ErXjq2xS-O7c_h__BT53y-kRNj4gVGPaZahqAWaGJbX3i4a6vCYMQNJ6wI8flQWBDMkzg9eoLlBCHYDHYAUVKYLNngLD_XpUZSeUIU2tQk4f-P9ArXIpnsMne2QKMA3ztn9p7ksGV798tLdWm7IE=', '', NULL);
INSERT INTO public.seamless_transfer VALUES (1, '83e2f9b1-154c-4101-9038-09e2e2cff6ca', NULL, 'their-1', 'three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'their-01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', '14310126-5c2c-4aac-8717-331885f2a9ca', 'bet', -100, false, 'done', true, 99900, 1, '[{"at": "2024-03-03T12:01:00.123456+00:00", "ms": 3, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 12:01:00.123456+00', '2024-03-03 12:01:10.123456+00', '2024-03-03 12:01:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (2, 'b0876afc-8064-41a6-ba25-a8b1c53f5ff1', NULL, 'their-2', 'three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'their-01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', '14310126-5c2c-4aac-8717-331885f2a9ca', 'bet', -100, false, 'done', true, 99800, 1, '[{"at": "2024-03-03T12:01:00.123456+00:00", "ms": 2, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 12:01:00.123456+00', '2024-03-03 12:01:10.123456+00', '2024-03-03 12:01:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (3, 'cbc7f536-3518-4859-8b68-92d8ae64477b', NULL, 'their-3', 'three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'their-01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', '14310126-5c2c-4aac-8717-331885f2a9ca', 'win', 300, true, 'done', true, 100100, 1, '[{"at": "2024-03-03T12:01:00.123456+00:00", "ms": 2, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 12:01:00.123456+00', '2024-03-03 12:01:10.123456+00', '2024-03-03 12:01:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (9, '218dfd91-f7ad-468b-835d-2f262952e5ab', NULL, '', 'red-dog-white-low', '01a2c60f-21ac-7d90-a5e2-e42c7840c1c7', '', '14310126-5c2c-4aac-8717-331885f2a9ca', 'win', 100, true, 'owed', true, NULL, 1, '[{"at": "2024-03-03T13:01:00.123456+00:00", "ms": 2, "detail": "It gave no valid answer (ServerDisconnectedError).", "status": null, "outcome": "unknown", "api_code": null}]', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:01.123456+00', NULL, 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (4, '123d74d5-c9a4-569c-b75b-4f71e4b1e5a2', '83e2f9b1-154c-4101-9038-09e2e2cff6ca', 'their-4', 'three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'their-01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', '14310126-5c2c-4aac-8717-331885f2a9ca', 'rollback', 100, false, 'done', true, NULL, 1, '[{"at": "2024-03-03T12:31:00.123456+00:00", "ms": 2, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 12:01:00.123456+00', '2024-03-03 12:31:15.123456+00', '2024-03-03 12:31:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (5, 'bb1d1756-3ccf-5d7d-b028-2f59d2b77d63', 'b0876afc-8064-41a6-ba25-a8b1c53f5ff1', 'their-5', 'three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'their-01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', '14310126-5c2c-4aac-8717-331885f2a9ca', 'rollback', 100, false, 'done', true, NULL, 1, '[{"at": "2024-03-03T12:31:00.123456+00:00", "ms": 1, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 12:01:00.123456+00', '2024-03-03 12:31:15.123456+00', '2024-03-03 12:31:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (6, '5c9bff0b-9cbd-5fa8-aeb2-83bdfe894e54', 'cbc7f536-3518-4859-8b68-92d8ae64477b', 'their-6', 'three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 'their-01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', '14310126-5c2c-4aac-8717-331885f2a9ca', 'rollback', -300, true, 'done', true, NULL, 1, '[{"at": "2024-03-03T12:31:00.123456+00:00", "ms": 2, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 12:01:00.123456+00', '2024-03-03 12:31:15.123456+00', '2024-03-03 12:31:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (7, '485c77df-9686-4e0b-b6a9-2b585dcfb691', NULL, 'their-7', 'three-card-poker-white-low', '01a2c60f-217e-7182-a978-74f2d1f18ef4', 'their-01a2c60f-217e-7182-a978-74f2d1f18ef4', '14310126-5c2c-4aac-8717-331885f2a9ca', 'bet', -200, false, 'done', true, 99800, 1, '[{"at": "2024-03-03T13:01:00.123456+00:00", "ms": 2, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:10.123456+00', '2024-03-03 13:01:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.seamless_transfer VALUES (8, 'c1df212d-16a2-429d-9c0d-fd3a0691dce3', NULL, 'their-8', 'red-dog-white-low', '01a2c60f-21ac-7d90-a5e2-e42c7840c1c7', 'their-01a2c60f-21ac-7d90-a5e2-e42c7840c1c7', '14310126-5c2c-4aac-8717-331885f2a9ca', 'bet', -100, false, 'done', true, 99700, 1, '[{"at": "2024-03-03T13:01:00.123456+00:00", "ms": 1, "detail": "", "status": 200, "outcome": "done", "api_code": null}]', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:10.123456+00', '2024-03-03 13:01:00.123456+00', 'USD', 'orbit', '01a2c60f-1336-7f48-b28f-04303cce02fa');
INSERT INTO public.wallets_cancellation VALUES (1, 'Deposit-2', '2024-03-03 12:01:00.123456+00', 'acme');
INSERT INTO public.wallets_checkpoint VALUES (1, 24, 'f21a1d5a40be3737509e2b9aab9b7f9ae3dfa8a8e42755d76bfc13d7d338fc2d', '{"FUN": {"play_money": -100000, "table:red-dog-white-low": 200, "table:three-card-poker-white-low": 100}, "USD": {"cashier": -18766, "table:three-card-poker-white-low": -600}}', '', '2024-03-03 12:00:00.123456+00', '{"value": "c086dd786895637a431d2cded1de8dafdc0e7654a6590b479932adfed36651c6a3e6b2d1ec9fc8ed519435927956a2c1861a9ce837e8311c59de55be2055db0d", "public_key": "3b9dbce16c93c289dcc77c5ee74236ac8ded8627e847786c666063071a9241cb"}');
INSERT INTO public.wallets_checkpoint VALUES (2, 69, '51ab94fe5c239bda5980c5c84c403333a0944b325b31b1acc59b8164eed80b02', '{"FUN": {"cashier": 100, "play_money": -700000, "table:red-dog-white-low": 200, "table:three-card-poker-white-low": 300}, "USD": {"cashier": -65766, "seamless": 0, "adjustments": -1100, "table:three-card-poker-white-low": -400}}', 'a95ce5f9ea0ba4a8023b774c68f3345129dc29251df4ebd845ce1f09f1af2a5f', '2024-03-03 12:31:00.123456+00', '{"value": "ca9a0a0f2da9514e11518ac8dbddf7fd8c691774a96fafd0db7ac787d795e42bbd8c531f6a71e5420010129197fd0e9ab9644ab3bf7aea2cd0f861eff4c8f404", "public_key": "6b482720d81175e69cee48aefc0818c9436bffdc15b756eb67b372697ba8da97"}');
INSERT INTO public.wallets_currency VALUES ('USD', 2, false, 0, 1000000, NULL);
INSERT INTO public.wallets_currency VALUES ('FUN', 2, true, 100000, NULL, NULL);
INSERT INTO public.wallets_daytotal VALUES (1, '2024-03-01', 'play_money', 'grant', '100000', 'FUN', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (2, '2024-03-01', 'cashier', 'deposit', '23000', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (3, '2024-03-01', 'cashier', 'reversal', '-3000', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (4, '2024-03-01', 'cashier', 'withdrawal', '-1234', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (5, '2024-03-01', 'table:three-card-poker-white-low', 'stake', '-1200', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (6, '2024-03-01', 'table:three-card-poker-white-low', 'payout', '1800', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (7, '2024-03-01', 'table:red-dog-white-low', 'stake', '-200', 'FUN', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (8, '2024-03-01', 'table:three-card-poker-white-low', 'stake', '-100', 'FUN', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (9, '2024-03-03', 'table:three-card-poker-white-low', 'stake', '-600', 'FUN', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (10, '2024-03-03', 'table:three-card-poker-white-low', 'payout', '300', 'FUN', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (11, '2024-03-03', 'table:three-card-poker-white-low', 'reversal', '100', 'FUN', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (12, '2024-03-03', 'play_money', 'grant', '400000', 'FUN', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (13, '2024-03-03', 'cashier', 'deposit', '2000', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (14, '2024-03-03', 'table:three-card-poker-white-low', 'stake', '-400', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (15, '2024-03-03', 'adjustments', 'adjustment', '-150', 'USD', 'house', false);
INSERT INTO public.wallets_daytotal VALUES (16, '2024-03-03', 'cashier', 'deposit', '5000', 'USD', 'acme', false);
INSERT INTO public.wallets_daytotal VALUES (17, '2024-03-03', 'table:three-card-poker-white-low', 'stake', '-200', 'USD', 'acme', false);
INSERT INTO public.wallets_daytotal VALUES (18, '2024-03-03', 'table:three-card-poker-white-low', 'payout', '400', 'USD', 'acme', false);
INSERT INTO public.wallets_daytotal VALUES (19, '2024-03-03', 'play_money', 'grant', '100000', 'FUN', 'acme', false);
INSERT INTO public.wallets_daytotal VALUES (20, '2024-03-03', 'cashier', 'withdrawal', '-100', 'FUN', 'acme', false);
INSERT INTO public.wallets_daytotal VALUES (21, '2024-03-03', 'cashier', 'deposit', '40000', 'USD', 'acme', true);
INSERT INTO public.wallets_daytotal VALUES (22, '2024-03-03', 'adjustments', 'adjustment', '1250', 'USD', 'acme', false);
INSERT INTO public.wallets_daytotal VALUES (23, '2024-03-03', 'seamless', 'transfer', '0', 'USD', 'orbit', false);
INSERT INTO public.wallets_daytotal VALUES (24, '2024-03-03', 'table:three-card-poker-white-low', 'stake', '-200', 'USD', 'orbit', false);
INSERT INTO public.wallets_daytotal VALUES (25, '2024-03-03', 'table:three-card-poker-white-low', 'payout', '300', 'USD', 'orbit', false);
INSERT INTO public.wallets_daytotal VALUES (26, '2024-03-03', 'table:three-card-poker-white-low', 'reversal', '-100', 'USD', 'orbit', false);
INSERT INTO public.wallets_daytotal VALUES (27, '2024-03-03', 'play_money', 'grant', '100000', 'FUN', 'orbit', true);
INSERT INTO public.wallets_entry VALUES (1, 1, 100000, 0, 0, 0, 'b44b068486f8ae48dfb9ffc0a7c8ca5908de7376b8cb61c8e9fbcf9651639c16', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-01 12:00:00+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (2, 1, 20000, 0, 0, 20000, 'a99f9ac1d0bc9d0c80441c0e46c09c3dfc7219302299bdec53e26d02e550cdd5', 'deposit', 20000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-1', '2024-03-01 12:00:00+00', NULL, 2, 'house');
INSERT INTO public.wallets_entry VALUES (3, 2, 23000, 0, 0, 23000, '860757fc808a41de6feee2ffe03804a27f987f28440fd502d01372d8608e8554', 'deposit', 3000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-2', '2024-03-01 12:00:00+00', NULL, 2, 'house');
INSERT INTO public.wallets_entry VALUES (4, 3, 20000, 0, 0, 23000, '37f3cbb60b3b2d19ae5dc9e5f56471b13d1ed05a6ade046f7ea4f4f6d9deb94c', 'reversal', -3000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-2', '2024-03-01 12:00:00+00', 3, 2, 'house');
INSERT INTO public.wallets_entry VALUES (5, 4, 18766, 0, 0, 23000, 'fd28ceb17c7aa2aff279ba8d66c9cd8eeb358ff4d537a025188add16943c35a2', 'withdrawal', -1234, 'cashier', NULL, NULL, NULL, NULL, 'Withdrawal-1', '2024-03-01 12:00:00+00', NULL, 2, 'house');
INSERT INTO public.wallets_entry VALUES (6, 5, 18666, 100, 0, 23000, '7302c37427d50aa2f8d58ab95f6b223a69bb7d575ab1453bc8bdc149de7a8e88', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 1, 'ante', 'd0ae429167cf177e38af2037d2a4f464a3668677bf45f93c4fd1ebe75e24c3ba', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (7, 6, 18466, 300, 0, 23000, 'b287c2be377ce3bc4233e7ab4090a562861b3d6f461eef8ae56e70122942dca6', 'stake', -200, 'table:three-card-poker-white-low', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 3, 'ante', 'd0ae429167cf177e38af2037d2a4f464a3668677bf45f93c4fd1ebe75e24c3ba', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (8, 7, 18416, 350, 0, 23000, 'f171ca43fd429dad051044237e9cb581af5e99a309c3e9df3f046bd21f8fa8e2', 'stake', -50, 'table:three-card-poker-white-low', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 3, 'pairplus', 'd0ae429167cf177e38af2037d2a4f464a3668677bf45f93c4fd1ebe75e24c3ba', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (9, 8, 18516, 350, 100, 23000, '682d91e3299f44d80a7e207faaccdf8376c75d4ad7b077bc4804076c78acfea2', 'payout', 100, 'table:three-card-poker-white-low', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 3, 'pairplus', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (10, 9, 18316, 550, 100, 23000, '937ea80bd0242e928c89d1f4c8f9944cb944bdd4e9831cd3fa3756f08d5e8e16', 'stake', -200, 'table:three-card-poker-white-low', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 3, 'play', 'd0ae429167cf177e38af2037d2a4f464a3668677bf45f93c4fd1ebe75e24c3ba', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (11, 10, 18716, 550, 500, 23000, '295a7fe6ad8c6f43bbad7379514ff49dc26a4cdecec2e240e4b8361d32fc800b', 'payout', 400, 'table:three-card-poker-white-low', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 3, 'ante', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (12, 11, 19116, 550, 900, 23000, 'f7d1b40d1b508001e0ab5a233313a146f4f6bad432bc5ecb33a14ee67148ebc1', 'payout', 400, 'table:three-card-poker-white-low', '01a2c60f-0613-7725-8b8e-aaf66c5064a6', 3, 'play', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (13, 12, 19016, 650, 900, 23000, 'ebbd82e4110bda440b8990297b651d716474f8d24fdd16b2fb8d931d857c7f19', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 1, 'ante', '06f53d8f9d4b65243f97d7df2e1770bb5f57978d8a1b50697ba0f79364d39070', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (14, 13, 18816, 850, 900, 23000, 'fbd2c0f73e931a2cb295d37a3420d2017fb9fd02b50bc4450d0c801434bc9321', 'stake', -200, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 3, 'ante', '06f53d8f9d4b65243f97d7df2e1770bb5f57978d8a1b50697ba0f79364d39070', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (15, 14, 18766, 900, 900, 23000, 'db8190af25183bd8dbb6f8b0669230034896a64abef6d48f7715062f4daaa9d1', 'stake', -50, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 3, 'pairplus', '06f53d8f9d4b65243f97d7df2e1770bb5f57978d8a1b50697ba0f79364d39070', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (16, 15, 18666, 1000, 900, 23000, '1031492b3f8c8be9986f8553dfea2b6c944f8f129bba864d4bfb4cf501bdd05d', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 1, 'play', '06f53d8f9d4b65243f97d7df2e1770bb5f57978d8a1b50697ba0f79364d39070', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (17, 16, 18466, 1200, 900, 23000, '36ad93123d864460d6fbf60ce10556efd11e6c6732583ae49fd1bf1c8a2f96b9', 'stake', -200, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 3, 'play', '06f53d8f9d4b65243f97d7df2e1770bb5f57978d8a1b50697ba0f79364d39070', NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (18, 17, 18666, 1200, 1100, 23000, '1e37ecca74d49714df5306628ceedeeb5ce9ac1208498aff293264d4120e0b60', 'payout', 200, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 1, 'ante', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (19, 18, 18766, 1200, 1200, 23000, '99a91bdbd4896c4c7969202c302f57b2341c936e588955743b5af6e5c0e954f3', 'payout', 100, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 1, 'play', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (20, 19, 19166, 1200, 1600, 23000, '68e12d2e9fb6532ef4b249e30a19d5cd51ca575ecc45904054cb5739a809c7d9', 'payout', 400, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 3, 'ante', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (21, 20, 19366, 1200, 1800, 23000, '3b518d110c1f6c5439a28e103a8d195d1d2aac2598672b76adaa9200342a3da7', 'payout', 200, 'table:three-card-poker-white-low', '01a2c60f-0669-76bd-b0ce-11cd50a2a468', 3, 'play', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2, NULL);
INSERT INTO public.wallets_entry VALUES (22, 2, 99900, 100, 0, 0, '7fee7443ea8aa4574cd4082ae421e1e8a74b6c244d48e2ef3c0ad9dae54e5413', 'stake', -100, 'table:red-dog-white-low', '01a2c60f-0718-7a24-98db-bb0c23f5f842', 1, 'bet', '90462d0d430210886753b2edeefdcd67262cbcc42a2f4ff305ebee2d8b816f32', NULL, '2024-03-01 12:00:00+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (23, 3, 99800, 200, 0, 0, '9176fe66eed62c3175125eaa62f6756070a0e989783e8f4eb4e971ba8e2a8686', 'stake', -100, 'table:red-dog-white-low', '01a2c60f-0718-7a24-98db-bb0c23f5f842', 1, 'raise', '90462d0d430210886753b2edeefdcd67262cbcc42a2f4ff305ebee2d8b816f32', NULL, '2024-03-01 12:00:00+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (24, 4, 99700, 300, 0, 0, '63add70e8ee48bc818048883d3a3bd025ad872fc932ca117846e156fa0362725', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0747-7aac-8859-c6e15f154f96', 1, 'ante', '5548beee6b1b1b247a74647dc39dbd4a52ab64a47cf69f7b2a9f8399fd5a6a03', NULL, '2024-03-01 12:00:00+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (25, 5, 99600, 400, 0, 0, '4c15a5b31382599f6e9cdeaeda28a0c833f51b9e207a75fca4711c7b97605e13', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0a0e-7a3d-98b0-ddab97948607', 1, 'ante', '5e88f8861b69a86c469e2d21cca14e307d299ecd2bb83a398f4231fd159dc760', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (26, 6, 99500, 500, 0, 0, 'd02b3002b7fbbadcee5ea375f01a52a3f5d69a074a8e4ac1b86926ff624dd22e', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0a0e-7a3d-98b0-ddab97948607', 1, 'play', '5e88f8861b69a86c469e2d21cca14e307d299ecd2bb83a398f4231fd159dc760', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (27, 7, 99400, 600, 0, 0, '531549315b966a0aa56fc778177c590a8dec4867f0e826de1af8a2b5cdca851a', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'ante', '634f251dbc3ae557c9fbe5c608f6b7b04dea0ec72d340b07feac5c31108c622f', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (28, 8, 99300, 700, 0, 0, '32c09678bbbb6f28b764f323cf4a7f086707de575c0142cc840f058ef92df03c', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'play', '634f251dbc3ae557c9fbe5c608f6b7b04dea0ec72d340b07feac5c31108c622f', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (29, 9, 99500, 700, 200, 0, '35632b82ee305543e890a17b03ca6f73045da233700d5239d497584650b4db28', 'payout', 200, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'ante', NULL, NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (30, 10, 99600, 700, 300, 0, '253674ca2f971554ced0e36eca48c3018b0797daa19949035d90ad1928c35534', 'payout', 100, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'play', NULL, NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (31, 11, 99500, 800, 300, 0, '38739a6b2501b867941803eefda00adb51f8f2a36957d1bb29e35c1906ef3f23', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0aae-7159-9ac3-e78053455eb9', 1, 'ante', '208d2274f81b55359343d08f34f870a88b793d7aa0dcf1d5a699e46b9a5312d8', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (32, 12, 99400, 900, 300, 0, '7bf074f3023ae83a32ed65b98fa122da5fa311b8b8016b3ead6ea2b041f9f4ce', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-0aae-7159-9ac3-e78053455eb9', 1, 'pairplus', '208d2274f81b55359343d08f34f870a88b793d7aa0dcf1d5a699e46b9a5312d8', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (33, 13, 99500, 900, 300, 0, '11a115c44950d828c5e391c5e405e6c16349cccd55b1e4c0f4e24de9bd013725', 'reversal', 100, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 27, 1, NULL);
INSERT INTO public.wallets_entry VALUES (34, 14, 99600, 900, 300, 0, '0e4b726893f0f7b46288b4ba6e754dbb028240dd5c57451b1593826100e3705e', 'reversal', 100, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', 28, 1, NULL);
INSERT INTO public.wallets_entry VALUES (35, 15, 99400, 900, 100, 0, '32a2add6b7d5fd125b45131035cc17547f098128b3b6e9b695f7c03b8c22949b', 'reversal', -200, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 29, 1, NULL);
INSERT INTO public.wallets_entry VALUES (36, 16, 99300, 900, 0, 0, '33f38de72a7011125c53eea82bc254695ff16314c19dcea8fcdf8bdb8563625f', 'reversal', -100, 'table:three-card-poker-white-low', '01a2c60f-0a5c-7950-9d1c-77d39c795f68', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', 30, 1, NULL);
INSERT INTO public.wallets_entry VALUES (37, 17, 99400, 900, 0, 0, 'cb30e69562e1817f8519b9281946030e70268c115ceb1ec8e8cdce795cb2159b', 'reversal', 100, 'table:three-card-poker-white-low', '01a2c60f-0aae-7159-9ac3-e78053455eb9', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 31, 1, NULL);
INSERT INTO public.wallets_entry VALUES (38, 18, 99500, 900, 0, 0, '1df843e5f7522fa5cdd5fdbac03a681a9cc7f7b3f45b133084fedbe75cfd6134', 'reversal', 100, 'table:three-card-poker-white-low', '01a2c60f-0aae-7159-9ac3-e78053455eb9', 1, 'pairplus', NULL, NULL, '2024-03-03 12:01:00.123456+00', 32, 1, NULL);
INSERT INTO public.wallets_entry VALUES (39, 1, 100000, 0, 0, 0, '72907cbab767a30b68c629c5f8aab96f4c25cc223b21b19805afde552a4a606b', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 3, NULL);
INSERT INTO public.wallets_entry VALUES (40, 1, 2000, 0, 0, 2000, '5fc58c66b50de1fe64807ec54fb84ea9d25de7f61c914e43efa47f6333f4ad3d', 'deposit', 2000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-3', '2024-03-03 12:01:00.123456+00', NULL, 4, 'house');
INSERT INTO public.wallets_entry VALUES (41, 2, 1600, 400, 0, 2000, '1e4e5bfbd68ea40caeb7acda69bd800f7ce89bf3d215dd2d7e234511b232252d', 'stake', -400, 'table:three-card-poker-white-low', '01a2c60f-0bf9-7b24-a696-1cbc12a46153', 1, 'pairplus', '44146d8f8b95412913afd346dbfbdda11e1f88bd0b7c942b12a14bf39b704e6c', NULL, '2024-03-03 12:01:00.123456+00', NULL, 4, NULL);
INSERT INTO public.wallets_entry VALUES (42, 1, 100000, 0, 0, 0, 'a9df8a2361b0322aa5024a059c86b6636230130652263c5154073659c06f935f', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 5, NULL);
INSERT INTO public.wallets_entry VALUES (43, 1, 100000, 0, 0, 0, '968665ce5898c470a14d26a05ddbd57dc556d3943cfab893a6180ec5f7097ed9', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 7, NULL);
INSERT INTO public.wallets_entry VALUES (44, 1, 100000, 0, 0, 0, '8e121ff20341ba5e170b9e3bada8cbbc3046f9d182cb9b7ff469e481fc5c88dc', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 9, NULL);
INSERT INTO public.wallets_entry VALUES (45, 21, 19216, 1200, 1800, 23000, 'ae57f74abf47095cfe6f3a1fe456eb9667de80070b52d53e1b0e4ad1f14e4914', 'adjustment', -150, 'adjustments', NULL, NULL, NULL, NULL, 'Adjustment-1', '2024-03-03 12:01:00.123456+00', NULL, 2, 'house');
INSERT INTO public.wallets_entry VALUES (46, 1, 5000, 0, 0, 5000, '36adbca0c0539ae94f62a0756c4a46bc5e73be2ea4e3f63c9e14baefeaef7f0c', 'deposit', 5000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-1', '2024-03-03 12:01:00.123456+00', NULL, 11, 'acme');
INSERT INTO public.wallets_entry VALUES (47, 2, 4900, 100, 0, 5000, 'd86f07c8fa64877f6ca3a0ce732f808ca95d2e9a801680316225274f795464b0', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-1131-769c-ad5a-aa218c3dbc06', 1, 'ante', '5f56bfdedb6a1de07cdd113ad9696625ff18b2411d9fa403d1e13bb1e4c151ba', NULL, '2024-03-03 12:01:00.123456+00', NULL, 11, NULL);
INSERT INTO public.wallets_entry VALUES (48, 3, 4800, 200, 0, 5000, 'e401b586aba9b756dd64948778a0ba2f9e77cfaef9464fa2474a84147c2fcfd5', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-1131-769c-ad5a-aa218c3dbc06', 1, 'play', '5f56bfdedb6a1de07cdd113ad9696625ff18b2411d9fa403d1e13bb1e4c151ba', NULL, '2024-03-03 12:01:00.123456+00', NULL, 11, NULL);
INSERT INTO public.wallets_entry VALUES (49, 4, 5000, 200, 200, 5000, 'e0abd7b6a0995351120e3e758a12b85ef0968c7cd85eddd3c644b88c3cf7234c', 'payout', 200, 'table:three-card-poker-white-low', '01a2c60f-1131-769c-ad5a-aa218c3dbc06', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 11, NULL);
INSERT INTO public.wallets_entry VALUES (50, 5, 5200, 200, 400, 5000, '8ac299f3ae47c71bbca7eef9b6d81ea7638bec3442772e1703177f3feeb195a6', 'payout', 200, 'table:three-card-poker-white-low', '01a2c60f-1131-769c-ad5a-aa218c3dbc06', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 11, NULL);
INSERT INTO public.wallets_entry VALUES (51, 1, 100000, 0, 0, 0, 'c3ab92e44b2f40c663519d948fec557409887cec74e2e123dd8b6ed84a957e11', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 12, NULL);
INSERT INTO public.wallets_entry VALUES (52, 2, 99900, 0, 0, 0, 'aa7165c409d5628deb9adb98aa13939ca86fbdc6d35be219a18494d6d313a379', 'withdrawal', -100, 'cashier', NULL, NULL, NULL, NULL, 'Withdrawal-1', '2024-03-03 12:01:00.123456+00', NULL, 12, 'acme');
INSERT INTO public.wallets_entry VALUES (53, 1, 40000, 0, 0, 40000, 'f4d1e78d423d86b3b00dcd45e87abd44f7586e556dd9bbe4b486d424969ea0dd', 'deposit', 40000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-3', '2024-03-03 12:01:00.123456+00', NULL, 13, 'acme');
INSERT INTO public.wallets_entry VALUES (54, 1, 1250, 0, 0, 0, 'd4898b3a2aff45b142eadb978ce8c2dc1bfa153145143c032001bf80061f4377', 'adjustment', 1250, 'adjustments', NULL, NULL, NULL, NULL, 'opening:01a2c60f-12da-7f8d-8b8b-7d04c887854b:USD', '2024-03-03 12:01:00.123456+00', NULL, 14, 'acme');
INSERT INTO public.wallets_entry VALUES (55, 1, 100, 0, 0, 0, 'c313640229b27c5cd94e42df1b4b19f1e37cfedba5e9b92d272fe7c35a3c609d', 'transfer', 100, 'seamless', NULL, NULL, NULL, NULL, '83e2f9b1-154c-4101-9038-09e2e2cff6ca', '2024-03-03 12:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (56, 2, 0, 100, 0, 0, '08f1c9a98c90139f705e09352be6834f56360a9cacbe4d02a158d38490a2c652', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'ante', '641d8371f9d6092bd38081357f5e48aa51c24b046b276abc85515d8067e643b3', NULL, '2024-03-03 12:01:00.123456+00', NULL, 16, NULL);
INSERT INTO public.wallets_entry VALUES (57, 3, 100, 100, 0, 0, 'af78271245301e1f00f50cbfb912dc70ae2fa31b378b73c008a5acf74ea74c2f', 'transfer', 100, 'seamless', NULL, NULL, NULL, NULL, 'b0876afc-8064-41a6-ba25-a8b1c53f5ff1', '2024-03-03 12:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (58, 4, 0, 200, 0, 0, '1903c315a7b3588767a70006dd504f62bcedcf2f6a285fdc8d6ddf40c33a3150', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'play', '641d8371f9d6092bd38081357f5e48aa51c24b046b276abc85515d8067e643b3', NULL, '2024-03-03 12:01:00.123456+00', NULL, 16, NULL);
INSERT INTO public.wallets_entry VALUES (59, 5, 200, 200, 200, 0, '7c066eb94f0d898131acd9c7fe6b6eabb7b8e7298c54bb4958227aa52c45f15b', 'payout', 200, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 16, NULL);
INSERT INTO public.wallets_entry VALUES (60, 6, 300, 200, 300, 0, 'dfe34fea78d44d4891fd6fe7c6d18dd0582a49fa27b0fdd6a2f9c1ec0c9371ee', 'payout', 100, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 16, NULL);
INSERT INTO public.wallets_entry VALUES (61, 7, 0, 200, 300, 0, 'db4ec5444bbec6fb9fe224913bbcbfea6ecb91769daa33e2b147e487f4576d08', 'transfer', -300, 'seamless', NULL, NULL, NULL, NULL, 'cbc7f536-3518-4859-8b68-92d8ae64477b', '2024-03-03 12:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (62, 8, 300, 200, 300, 0, 'a8c2b96296e76080d815a868f8c28c9d9b1164ad6874ef65bba53acd5308a34c', 'transfer', 300, 'seamless', NULL, NULL, NULL, NULL, '5c9bff0b-9cbd-5fa8-aeb2-83bdfe894e54', '2024-03-03 12:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (63, 9, 400, 200, 300, 0, 'b7cc3ef922f1b0384b6473af2894770fc72828b983204123349d70d469344977', 'reversal', 100, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 56, 16, NULL);
INSERT INTO public.wallets_entry VALUES (64, 10, 500, 200, 300, 0, '6e67f3c3e388be4e056ba95fc691de7cb64c41d0a0a8a193f75d439571c077ea', 'reversal', 100, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', 58, 16, NULL);
INSERT INTO public.wallets_entry VALUES (65, 11, 300, 200, 100, 0, 'ad8070b26addcbe31f5a89f221e5df122bc428d857f16e12e5a4a5b25c01babd', 'reversal', -200, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 59, 16, NULL);
INSERT INTO public.wallets_entry VALUES (66, 12, 200, 200, 0, 0, 'd164203c152ad55f3afd7f094eeea28bac1824a5168b493fdf19c57828e52d89', 'reversal', -100, 'table:three-card-poker-white-low', '01a2c60f-147b-7fec-b9a4-c5580c4e7c2f', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', 60, 16, NULL);
INSERT INTO public.wallets_entry VALUES (67, 13, 100, 200, 0, 0, '4db2e5a2c4dd822079366ad2685ecf0ab51c392a9bb6fa177c677386c3ec681d', 'transfer', -100, 'seamless', NULL, NULL, NULL, NULL, '123d74d5-c9a4-569c-b75b-4f71e4b1e5a2', '2024-03-03 12:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (68, 14, 0, 200, 0, 0, 'a215416b5f6704ac5b3611fdda6e177364920807a378d8eef7bf8db765b97ee4', 'transfer', -100, 'seamless', NULL, NULL, NULL, NULL, 'bb1d1756-3ccf-5d7d-b028-2f59d2b77d63', '2024-03-03 12:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (69, 1, 100000, 0, 0, 0, '8130e4ce5070669e38fad9d387c46097000caadec7e6c128f29bd30e37bcf436', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 17, NULL);
INSERT INTO public.wallets_entry VALUES (71, 6, 5700, 200, 400, 5500, '7135de7a7c86c45c11fb62bf2e8968dbea95445a9b36e258f5ab262d8a1d55a3', 'deposit', 500, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-4', '2024-03-03 13:01:00.123456+00', NULL, 11, 'acme');
INSERT INTO public.wallets_entry VALUES (72, 1, 100000, 0, 0, 0, '08f9069259e0a727fb45c28cbca32415d15ef376d06b4d3662a8efa73921c5d0', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 13:01:00.123456+00', NULL, 18, NULL);
INSERT INTO public.wallets_entry VALUES (73, 2, 99900, 100, 0, 0, 'a8a4e85f62f368844c9d8c46c8677030545de059ebbff6b9434552a9da344428', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-1f92-782e-a9c2-acb2b2fe8055', 1, 'ante', '2a58000c5c1ad0aa064fa920c1da6bcd0736569283d23fd5fa9933bc1de74edf', NULL, '2024-03-03 13:01:00.123456+00', NULL, 18, NULL);
INSERT INTO public.wallets_entry VALUES (74, 3, 99800, 200, 0, 0, '8774219c18d8b3b49e343d371256ccb749e5af10aafcbcac1e6c59b0c6999982', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-1f92-782e-a9c2-acb2b2fe8055', 1, 'pairplus', '2a58000c5c1ad0aa064fa920c1da6bcd0736569283d23fd5fa9933bc1de74edf', NULL, '2024-03-03 13:01:00.123456+00', NULL, 18, NULL);
INSERT INTO public.wallets_entry VALUES (75, 4, 100000, 200, 200, 0, '24399424796b4de845ab45776908c19633e903df4ca41dcfb94f20fcbbe61537', 'payout', 200, 'table:three-card-poker-white-low', '01a2c60f-1f92-782e-a9c2-acb2b2fe8055', 1, 'pairplus', NULL, NULL, '2024-03-03 13:01:00.123456+00', NULL, 18, NULL);
INSERT INTO public.wallets_entry VALUES (76, 19, 99400, 1000, 0, 0, 'c8b4e97f9a2c9ad5be9dd87bdecfc068a427432e76e700576109b57b500a169e', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-20a1-713e-a31e-566cb9899801', 2, 'ante', 'f8f17704a7905b198b4de3caed69aeb0b330228c7af421aa9e2b2c8156c89666', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (77, 20, 99200, 1200, 0, 0, '2b467e72e86c1cae02d53a31af9f42944969ec1818b9d13d890e0786e148ead5', 'stake', -200, 'table:three-card-poker-white-low', '01a2c60f-20a1-713e-a31e-566cb9899801', 5, 'ante', 'f8f17704a7905b198b4de3caed69aeb0b330228c7af421aa9e2b2c8156c89666', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (78, 21, 99100, 1300, 0, 0, '5726d44a3505e6936a72d84db4c2d5432b7963da7e2e49fcfacc28fbce91eea1', 'stake', -100, 'table:three-card-poker-white-low', '01a2c60f-20a1-713e-a31e-566cb9899801', 2, 'play', 'f8f17704a7905b198b4de3caed69aeb0b330228c7af421aa9e2b2c8156c89666', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (79, 22, 99000, 1400, 0, 0, '399f43c9845c7daf4b8cdc640a9f43a3068501d82fb7e8dc33436dece3268032', 'stake', -100, 'table:red-dog-white-low', '01a2c60f-20fc-7ec1-961a-6aa95cd2b91c', 1, 'bet', 'dbbfd5695185dcdee615b5d5abf1431ea2c08fbd2bd8e6875845f7121933dd64', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1, NULL);
INSERT INTO public.wallets_entry VALUES (80, 15, 200, 200, 0, 0, '19880442033aaea938e60e527288e969c69b4806496119305e5a7c861f733ef6', 'transfer', 200, 'seamless', NULL, NULL, NULL, NULL, '485c77df-9686-4e0b-b6a9-2b585dcfb691', '2024-03-03 13:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (81, 16, 0, 400, 0, 0, '2fed27ee703c750f82c94acab7efff6d1712c888bb001064c2ad3be9d91c2245', 'stake', -200, 'table:three-card-poker-white-low', '01a2c60f-217e-7182-a978-74f2d1f18ef4', 1, 'ante', 'fa25dc260b095544c8da1e67658d4bb0aeacd3c06a5713b82e38835cc8d13c68', NULL, '2024-03-03 13:01:00.123456+00', NULL, 16, NULL);
INSERT INTO public.wallets_entry VALUES (82, 17, 100, 400, 0, 0, '8206f32cd64934b6d1880e8359df3f2fbb311a62b6dc9a923f7bab615bfe6c2d', 'transfer', 100, 'seamless', NULL, NULL, NULL, NULL, 'c1df212d-16a2-429d-9c0d-fd3a0691dce3', '2024-03-03 13:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_entry VALUES (83, 18, 0, 500, 0, 0, '495c72f76968f6d3b5a5eb4e91dd122ea747d055bc0c240675c33114a7d76db2', 'stake', -100, 'table:red-dog-white-low', '01a2c60f-21ac-7d90-a5e2-e42c7840c1c7', 1, 'bet', 'f55265a162ec9b88142935121368afb9259862b2fcfaa13dd07ba1ab688c1a45', NULL, '2024-03-03 13:01:00.123456+00', NULL, 16, NULL);
INSERT INTO public.wallets_entry VALUES (84, 19, 100, 500, 100, 0, '5de26c3d3bbe9ce018fccb362f1e1141e1f52afd92da7593311bc7a6adc7c500', 'payout', 100, 'table:red-dog-white-low', '01a2c60f-21ac-7d90-a5e2-e42c7840c1c7', 1, 'bet', NULL, NULL, '2024-03-03 13:01:00.123456+00', NULL, 16, NULL);
INSERT INTO public.wallets_entry VALUES (85, 20, 0, 500, 100, 0, 'e26a00e21b37cb6858ad26a304711c69499b8f66df599fdd028ae31798514d78', 'transfer', -100, 'seamless', NULL, NULL, NULL, NULL, '218dfd91-f7ad-468b-835d-2f262952e5ab', '2024-03-03 13:01:00.123456+00', NULL, 16, 'orbit');
INSERT INTO public.wallets_limit VALUES (1, 'wager', 'day', 'player', 500, 5000, '2024-03-04 12:01:00.123456+00', 'USD', '01a2c60f-0b01-700a-93ba-fd1c26392de6');
INSERT INTO public.wallets_limit VALUES (2, 'deposit', 'day', 'house', 2500, NULL, NULL, 'USD', '01a2c60f-0b01-700a-93ba-fd1c26392de6');
INSERT INTO public.wallets_limit VALUES (3, 'wager', 'day', 'player', 500, NULL, NULL, 'USD', '01a2c60f-18eb-74ab-8cb3-b7fd28a01cc9');
INSERT INTO public.wallets_limit VALUES (4, 'wager', 'day', 'player', 500, NULL, NULL, 'USD', '01a2c60f-1a22-7864-a817-5d0e72148eaa');
INSERT INTO public.wallets_log VALUES (1, 'casino/log/086de4ce276259016cfac57c', 69, '["3001a38c719420e7c4006c57920bb96717e37dbc4a30969a05d4297419d2e325", "6c7393b5f738a6ff8a7790cdc9e421e26eb3130b7afcf85eb89b80b24b2abe4b", "6ec26dbacbc75608c49703f8810c0d2effaae538c69dd374d808b73ca6de148e"]');
INSERT INTO public.wallets_lognode VALUES (1, 4, 0, '\x0e72cba6033b2aa9a168a1d0552a815f1a6414772dc09dc61ee8ef625046db72');
INSERT INTO public.wallets_lognode VALUES (2, 4, 1, '\xdfc1e4679a06f07460c45bacb0aac08866ca47e7d42599d30e6650d65a3cfb73');
INSERT INTO public.wallets_lognode VALUES (3, 4, 2, '\xa9e4f32ffc39e9523c54ad5c97ce9c6b4359474ece370ae7bf83319300afe5cb');
INSERT INTO public.wallets_lognode VALUES (4, 4, 3, '\xb93ca897dfd7846e99c92b16b5db92e0b2894da39592d2c500bc292dae65906a');
INSERT INTO public.wallets_seal VALUES (1, 'b44b068486f8ae48', 1);
INSERT INTO public.wallets_seal VALUES (2, 'a99f9ac1d0bc9d0c', 2);
INSERT INTO public.wallets_seal VALUES (3, '860757fc808a41de', 3);
INSERT INTO public.wallets_seal VALUES (4, '37f3cbb60b3b2d19', 4);
INSERT INTO public.wallets_seal VALUES (5, 'fd28ceb17c7aa2af', 5);
INSERT INTO public.wallets_seal VALUES (6, '7302c37427d50aa2', 6);
INSERT INTO public.wallets_seal VALUES (7, 'b287c2be377ce3bc', 7);
INSERT INTO public.wallets_seal VALUES (8, 'f171ca43fd429dad', 8);
INSERT INTO public.wallets_seal VALUES (9, '682d91e3299f44d8', 9);
INSERT INTO public.wallets_seal VALUES (10, '937ea80bd0242e92', 10);
INSERT INTO public.wallets_seal VALUES (11, '295a7fe6ad8c6f43', 11);
INSERT INTO public.wallets_seal VALUES (12, 'f7d1b40d1b508001', 12);
INSERT INTO public.wallets_seal VALUES (13, 'ebbd82e4110bda44', 13);
INSERT INTO public.wallets_seal VALUES (14, 'fbd2c0f73e931a2c', 14);
INSERT INTO public.wallets_seal VALUES (15, 'db8190af25183bd8', 15);
INSERT INTO public.wallets_seal VALUES (16, '1031492b3f8c8be9', 16);
INSERT INTO public.wallets_seal VALUES (17, '36ad93123d864460', 17);
INSERT INTO public.wallets_seal VALUES (18, '1e37ecca74d49714', 18);
INSERT INTO public.wallets_seal VALUES (19, '99a91bdbd4896c4c', 19);
INSERT INTO public.wallets_seal VALUES (20, '68e12d2e9fb6532e', 20);
INSERT INTO public.wallets_seal VALUES (21, '3b518d110c1f6c54', 21);
INSERT INTO public.wallets_seal VALUES (22, '7fee7443ea8aa457', 22);
INSERT INTO public.wallets_seal VALUES (23, '9176fe66eed62c31', 23);
INSERT INTO public.wallets_seal VALUES (24, '63add70e8ee48bc8', 24);
INSERT INTO public.wallets_seal VALUES (25, '4c15a5b31382599f', 25);
INSERT INTO public.wallets_seal VALUES (26, 'd02b3002b7fbbadc', 26);
INSERT INTO public.wallets_seal VALUES (27, '531549315b966a0a', 27);
INSERT INTO public.wallets_seal VALUES (28, '32c09678bbbb6f28', 28);
INSERT INTO public.wallets_seal VALUES (29, '35632b82ee305543', 29);
INSERT INTO public.wallets_seal VALUES (30, '253674ca2f971554', 30);
INSERT INTO public.wallets_seal VALUES (31, '38739a6b2501b867', 31);
INSERT INTO public.wallets_seal VALUES (32, '7bf074f3023ae83a', 32);
INSERT INTO public.wallets_seal VALUES (33, '11a115c44950d828', 33);
INSERT INTO public.wallets_seal VALUES (34, '0e4b726893f0f7b4', 34);
INSERT INTO public.wallets_seal VALUES (35, '32a2add6b7d5fd12', 35);
INSERT INTO public.wallets_seal VALUES (36, '33f38de72a701112', 36);
INSERT INTO public.wallets_seal VALUES (37, 'cb30e69562e1817f', 37);
INSERT INTO public.wallets_seal VALUES (38, '1df843e5f7522fa5', 38);
INSERT INTO public.wallets_seal VALUES (39, '72907cbab767a30b', 39);
INSERT INTO public.wallets_seal VALUES (40, '5fc58c66b50de1fe', 40);
INSERT INTO public.wallets_seal VALUES (41, '1e4e5bfbd68ea40c', 41);
INSERT INTO public.wallets_seal VALUES (42, 'a9df8a2361b0322a', 42);
INSERT INTO public.wallets_seal VALUES (43, '968665ce5898c470', 43);
INSERT INTO public.wallets_seal VALUES (44, '8e121ff20341ba5e', 44);
INSERT INTO public.wallets_seal VALUES (45, 'ae57f74abf47095c', 45);
INSERT INTO public.wallets_seal VALUES (46, '36adbca0c0539ae9', 46);
INSERT INTO public.wallets_seal VALUES (47, 'd86f07c8fa64877f', 47);
INSERT INTO public.wallets_seal VALUES (48, 'e401b586aba9b756', 48);
INSERT INTO public.wallets_seal VALUES (49, 'e0abd7b6a0995351', 49);
INSERT INTO public.wallets_seal VALUES (50, '8ac299f3ae47c71b', 50);
INSERT INTO public.wallets_seal VALUES (51, 'c3ab92e44b2f40c6', 51);
INSERT INTO public.wallets_seal VALUES (52, 'aa7165c409d5628d', 52);
INSERT INTO public.wallets_seal VALUES (53, 'f4d1e78d423d86b3', 53);
INSERT INTO public.wallets_seal VALUES (54, 'd4898b3a2aff45b1', 54);
INSERT INTO public.wallets_seal VALUES (55, 'c313640229b27c5c', 55);
INSERT INTO public.wallets_seal VALUES (56, '08f1c9a98c90139f', 56);
INSERT INTO public.wallets_seal VALUES (57, 'af78271245301e1f', 57);
INSERT INTO public.wallets_seal VALUES (58, '1903c315a7b35887', 58);
INSERT INTO public.wallets_seal VALUES (59, '7c066eb94f0d8981', 59);
INSERT INTO public.wallets_seal VALUES (60, 'dfe34fea78d44d48', 60);
INSERT INTO public.wallets_seal VALUES (61, 'db4ec5444bbec6fb', 61);
INSERT INTO public.wallets_seal VALUES (62, 'a8c2b96296e76080', 62);
INSERT INTO public.wallets_seal VALUES (63, 'b7cc3ef922f1b038', 63);
INSERT INTO public.wallets_seal VALUES (64, '6e67f3c3e388be4e', 64);
INSERT INTO public.wallets_seal VALUES (65, 'ad8070b26addcbe3', 65);
INSERT INTO public.wallets_seal VALUES (66, 'd164203c152ad55f', 66);
INSERT INTO public.wallets_seal VALUES (67, '4db2e5a2c4dd8220', 67);
INSERT INTO public.wallets_seal VALUES (68, 'a215416b5f6704ac', 68);
INSERT INTO public.wallets_seal VALUES (69, '8130e4ce5070669e', 69);
INSERT INTO public.wallets_sealer VALUES (1, '2ebb1015', 69, 69, 24, 69, 1217);
INSERT INTO public.wallets_wallet VALUES (13, 1, 40000, 0, 0, 40000, 'f4d1e78d423d86b3b00dcd45e87abd44f7586e556dd9bbe4b486d424969ea0dd', 0, 'USD', '01a2c60f-1205-7a66-bc73-6f4f706b1b68', false);
INSERT INTO public.wallets_wallet VALUES (15, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2c60f-12db-7103-af50-d69bb5f9c4d9', false);
INSERT INTO public.wallets_wallet VALUES (14, 1, 1250, 0, 0, 0, 'd4898b3a2aff45b142eadb978ce8c2dc1bfa153145143c032001bf80061f4377', 0, 'USD', '01a2c60f-12da-7f8d-8b8b-7d04c887854b', false);
INSERT INTO public.wallets_wallet VALUES (17, 1, 100000, 0, 0, 0, '8130e4ce5070669e38fad9d387c46097000caadec7e6c128f29bd30e37bcf436', 0, 'FUN', '01a2c60f-1523-754f-91b6-653f5138a5bb', false);
INSERT INTO public.wallets_wallet VALUES (11, 6, 5700, 200, 400, 5500, '7135de7a7c86c45c11fb62bf2e8968dbea95445a9b36e258f5ab262d8a1d55a3', 0, 'USD', '01a2c60f-10b5-7978-846b-8b86c0e62de7', false);
INSERT INTO public.wallets_wallet VALUES (19, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2c60f-1f14-76b9-9ec2-de9379e034ab', false);
INSERT INTO public.wallets_wallet VALUES (18, 4, 100000, 200, 200, 0, '24399424796b4de845ab45776908c19633e903df4ca41dcfb94f20fcbbe61537', 100, 'FUN', '01a2c60f-1f14-76b9-9ec2-de9379e034ab', false);
INSERT INTO public.wallets_wallet VALUES (1, 22, 99000, 1400, 0, 0, '399f43c9845c7daf4b8cdc640a9f43a3068501d82fb7e8dc33436dece3268032', 500, 'FUN', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', false);
INSERT INTO public.wallets_wallet VALUES (3, 1, 100000, 0, 0, 0, '72907cbab767a30b68c629c5f8aab96f4c25cc223b21b19805afde552a4a606b', 0, 'FUN', '01a2c60f-0b01-700a-93ba-fd1c26392de6', false);
INSERT INTO public.wallets_wallet VALUES (16, 20, 0, 500, 100, 0, 'e26a00e21b37cb6858ad26a304711c69499b8f66df599fdd028ae31798514d78', 200, 'USD', '01a2c60f-1336-7f48-b28f-04303cce02fa', true);
INSERT INTO public.wallets_wallet VALUES (4, 2, 1600, 400, 0, 2000, '1e4e5bfbd68ea40caeb7acda69bd800f7ce89bf3d215dd2d7e234511b232252d', 0, 'USD', '01a2c60f-0b01-700a-93ba-fd1c26392de6', false);
INSERT INTO public.wallets_wallet VALUES (5, 1, 100000, 0, 0, 0, 'a9df8a2361b0322aa5024a059c86b6636230130652263c5154073659c06f935f', 0, 'FUN', '01a2c60f-0c14-7e21-a3dd-63f7b8c733ed', false);
INSERT INTO public.wallets_wallet VALUES (6, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2c60f-0c14-7e21-a3dd-63f7b8c733ed', false);
INSERT INTO public.wallets_wallet VALUES (7, 1, 100000, 0, 0, 0, '968665ce5898c470a14d26a05ddbd57dc556d3943cfab893a6180ec5f7097ed9', 0, 'FUN', '01a2c60f-0cd6-7fec-8111-32af616c8d29', false);
INSERT INTO public.wallets_wallet VALUES (8, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2c60f-0cd6-7fec-8111-32af616c8d29', false);
INSERT INTO public.wallets_wallet VALUES (9, 1, 100000, 0, 0, 0, '8e121ff20341ba5e170b9e3bada8cbbc3046f9d182cb9b7ff469e481fc5c88dc', 0, 'FUN', '01a2c60f-0d51-79ab-b285-828d30de0c02', false);
INSERT INTO public.wallets_wallet VALUES (10, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2c60f-0d51-79ab-b285-828d30de0c02', false);
INSERT INTO public.wallets_wallet VALUES (2, 21, 19216, 1200, 1800, 23000, 'ae57f74abf47095cfe6f3a1fe456eb9667de80070b52d53e1b0e4ad1f14e4914', 0, 'USD', '01a2c60f-03a3-7b20-a44b-76f4f5f9ec42', false);
INSERT INTO public.wallets_wallet VALUES (12, 2, 99900, 0, 0, 0, 'aa7165c409d5628deb9adb98aa13939ca86fbdc6d35be219a18494d6d313a379', 0, 'FUN', '01a2c60f-10b5-7978-846b-8b86c0e62de7', false);
SELECT pg_catalog.setval('public.audit_auditrun_id_seq', 6, true);
SELECT pg_catalog.setval('public.audit_finding_id_seq', 1, false);
SELECT pg_catalog.setval('public.audit_finishedpart_id_seq', 27, true);
SELECT pg_catalog.setval('public.audit_unfinishedaudit_id_seq', 3, true);
SELECT pg_catalog.setval('public.auth_group_id_seq', 4, true);
SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 55, true);
SELECT pg_catalog.setval('public.auth_permission_id_seq', 186, true);
SELECT pg_catalog.setval('public.backoffice_moneyrequest_id_seq', 4, true);
SELECT pg_catalog.setval('public.changes_changerequest_id_seq', 1, true);
SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, false);
SELECT pg_catalog.setval('public.django_content_type_id_seq', 53, true);
SELECT pg_catalog.setval('public.django_migrations_id_seq', 61, true);
SELECT pg_catalog.setval('public.games_bet_id_seq', 31, true);
SELECT pg_catalog.setval('public.games_closure_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_ruleset_id_seq', 4, true);
SELECT pg_catalog.setval('public.games_table_id_seq', 10, true);
SELECT pg_catalog.setval('public.games_tier_id_seq', 5, true);
SELECT pg_catalog.setval('public.games_tierlimit_id_seq', 10, true);
SELECT pg_catalog.setval('public.odds_bookmark_id_seq', 1, false);
SELECT pg_catalog.setval('public.odds_tally_id_seq', 5, true);
SELECT pg_catalog.setval('public.operators_retry_id_seq', 8, true);
SELECT pg_catalog.setval('public.otp_totp_totpdevice_id_seq', 1, true);
SELECT pg_catalog.setval('public.players_event_id_seq', 72, true);
SELECT pg_catalog.setval('public.players_handover_id_seq', 1, false);
SELECT pg_catalog.setval('public.players_operatorevent_id_seq', 39, true);
SELECT pg_catalog.setval('public.players_operatorkey_id_seq', 3, true);
SELECT pg_catalog.setval('public.players_staff_groups_id_seq', 1, true);
SELECT pg_catalog.setval('public.players_staff_id_seq', 2, true);
SELECT pg_catalog.setval('public.players_staff_user_permissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.players_token_id_seq', 24, true);
SELECT pg_catalog.setval('public.seamless_transfer_id_seq', 9, true);
SELECT pg_catalog.setval('public.wallets_cancellation_id_seq', 1, true);
SELECT pg_catalog.setval('public.wallets_daytotal_id_seq', 27, true);
SELECT pg_catalog.setval('public.wallets_entry_id_seq', 85, true);
SELECT pg_catalog.setval('public.wallets_limit_id_seq', 4, true);
SELECT pg_catalog.setval('public.wallets_log_id_seq', 1, true);
SELECT pg_catalog.setval('public.wallets_lognode_id_seq', 4, true);
SELECT pg_catalog.setval('public.wallets_sealer_id_seq', 1, true);
SELECT pg_catalog.setval('public.wallets_wallet_id_seq', 19, true);
ALTER TABLE ONLY public.audit_auditrun
    ADD CONSTRAINT audit_auditrun_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_finding
    ADD CONSTRAINT audit_finding_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_finishedpart
    ADD CONSTRAINT audit_finishedpart_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_openround
    ADD CONSTRAINT audit_openround_pkey PRIMARY KEY (round);
ALTER TABLE ONLY public.audit_unfinishedaudit
    ADD CONSTRAINT audit_unfinishedaudit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_permission_id_0cd325b0_uniq UNIQUE (group_id, permission_id);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_codename_01ab375a_uniq UNIQUE (content_type_id, codename);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequest_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_cancellation
    ADD CONSTRAINT cancelled_once UNIQUE (reference, operator_id);
ALTER TABLE ONLY public.wallets_entry
    ADD CONSTRAINT chain_never_forks UNIQUE (wallet_id, number);
ALTER TABLE ONLY public.changes_changerequest
    ADD CONSTRAINT changes_changerequest_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_app_label_model_76bd3d3b_uniq UNIQUE (app_label, model);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_migrations
    ADD CONSTRAINT django_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_session
    ADD CONSTRAINT django_session_pkey PRIMARY KEY (session_key);
ALTER TABLE ONLY public.players_player
    ADD CONSTRAINT external_id_used_once UNIQUE (external_id, operator_id);
ALTER TABLE ONLY public.games_bet
    ADD CONSTRAINT games_bet_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_closure
    ADD CONSTRAINT games_closure_game_key UNIQUE (game);
ALTER TABLE ONLY public.games_closure
    ADD CONSTRAINT games_closure_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_nextseed
    ADD CONSTRAINT games_nextseed_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.games_round
    ADD CONSTRAINT games_round_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_ruleset
    ADD CONSTRAINT games_ruleset_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_table
    ADD CONSTRAINT games_table_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_table
    ADD CONSTRAINT games_table_slug_key UNIQUE (slug);
ALTER TABLE ONLY public.games_tier
    ADD CONSTRAINT games_tier_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_tier
    ADD CONSTRAINT games_tier_slug_key UNIQUE (slug);
ALTER TABLE ONLY public.games_tierlimit
    ADD CONSTRAINT games_tierlimit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_void
    ADD CONSTRAINT games_void_pkey PRIMARY KEY (round_id);
ALTER TABLE ONLY public.jobs_job
    ADD CONSTRAINT jobs_job_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.odds_bookmark
    ADD CONSTRAINT odds_bookmark_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.odds_tally
    ADD CONSTRAINT odds_tally_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.odds_uncounted
    ADD CONSTRAINT odds_uncounted_pkey PRIMARY KEY (round_id);
ALTER TABLE ONLY public.games_bet
    ADD CONSTRAINT one_bet_per_spot UNIQUE (round_id, box, spot);
ALTER TABLE ONLY public.wallets_limit
    ADD CONSTRAINT one_limit_of_each_sort UNIQUE (player_id, currency_id, kind, period, set_by);
ALTER TABLE ONLY public.games_tierlimit
    ADD CONSTRAINT one_limit_per_currency UNIQUE (tier_id, currency_id);
ALTER TABLE ONLY public.wallets_lognode
    ADD CONSTRAINT one_node_in_each_place UNIQUE (height, number);
ALTER TABLE ONLY public.operators_retry
    ADD CONSTRAINT one_retry_per_event UNIQUE (webhook_id, event_id);
ALTER TABLE ONLY public.odds_tally
    ADD CONSTRAINT one_tally_per_currency UNIQUE (rule_set_id, currency_id, operator_id, test);
ALTER TABLE ONLY public.wallets_daytotal
    ADD CONSTRAINT one_total_a_day UNIQUE (day, currency_id, house_account, kind, operator_id, test);
ALTER TABLE ONLY public.wallets_wallet
    ADD CONSTRAINT one_wallet_per_currency UNIQUE (player_id, currency_id);
ALTER TABLE ONLY public.operators_retry
    ADD CONSTRAINT operators_retry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.operators_webhook
    ADD CONSTRAINT operators_webhook_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.otp_totp_totpdevice
    ADD CONSTRAINT otp_totp_totpdevice_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_finishedpart
    ADD CONSTRAINT part_finished_once UNIQUE (audit_id, number);
ALTER TABLE ONLY public.players_attempts
    ADD CONSTRAINT players_attempts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.players_event
    ADD CONSTRAINT players_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_eventcheckpoint
    ADD CONSTRAINT players_eventcheckpoint_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.players_handover
    ADD CONSTRAINT players_handover_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_logo
    ADD CONSTRAINT players_logo_pkey PRIMARY KEY (operator_id);
ALTER TABLE ONLY public.players_operator
    ADD CONSTRAINT players_operator_pkey PRIMARY KEY (slug);
ALTER TABLE ONLY public.players_operatorevent
    ADD CONSTRAINT players_operatorevent_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_operatorkey
    ADD CONSTRAINT players_operatorkey_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.players_operatorkey
    ADD CONSTRAINT players_operatorkey_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_player
    ADD CONSTRAINT players_player_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_staff_groups
    ADD CONSTRAINT players_staff_groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_staff_groups
    ADD CONSTRAINT players_staff_groups_staff_id_group_id_cf83d392_uniq UNIQUE (staff_id, group_id);
ALTER TABLE ONLY public.players_staff
    ADD CONSTRAINT players_staff_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_staff_user_permissions
    ADD CONSTRAINT players_staff_user_permi_staff_id_permission_id_be637dd1_uniq UNIQUE (staff_id, permission_id);
ALTER TABLE ONLY public.players_staff_user_permissions
    ADD CONSTRAINT players_staff_user_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_staff
    ADD CONSTRAINT players_staff_username_key UNIQUE (username);
ALTER TABLE ONLY public.players_token
    ADD CONSTRAINT players_token_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.players_token
    ADD CONSTRAINT players_token_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT request_made_once UNIQUE (asked_by_id, key);
ALTER TABLE ONLY public.seamless_launch
    ADD CONSTRAINT seamless_launch_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.seamless_operatorwallet
    ADD CONSTRAINT seamless_operatorwallet_pkey PRIMARY KEY (operator_id);
ALTER TABLE ONLY public.seamless_transfer
    ADD CONSTRAINT seamless_transfer_id_provider_key UNIQUE (id_provider);
ALTER TABLE ONLY public.seamless_transfer
    ADD CONSTRAINT seamless_transfer_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games_round
    ADD CONSTRAINT seed_used_once UNIQUE (commitment);
ALTER TABLE ONLY public.players_player
    ADD CONSTRAINT username_used_once UNIQUE (username_key, operator_id);
ALTER TABLE ONLY public.wallets_cancellation
    ADD CONSTRAINT wallets_cancellation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_checkpoint
    ADD CONSTRAINT wallets_checkpoint_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.wallets_currency
    ADD CONSTRAINT wallets_currency_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.wallets_daytotal
    ADD CONSTRAINT wallets_daytotal_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_entry
    ADD CONSTRAINT wallets_entry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_limit
    ADD CONSTRAINT wallets_limit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_log
    ADD CONSTRAINT wallets_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_lognode
    ADD CONSTRAINT wallets_lognode_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_seal
    ADD CONSTRAINT wallets_seal_entry_id_key UNIQUE (entry_id);
ALTER TABLE ONLY public.wallets_seal
    ADD CONSTRAINT wallets_seal_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.wallets_sealer
    ADD CONSTRAINT wallets_sealer_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wallets_wallet
    ADD CONSTRAINT wallets_wallet_pkey PRIMARY KEY (id);
CREATE INDEX audit_finding_subject_4f22bbab ON public.audit_finding USING btree (subject);
CREATE INDEX audit_finding_subject_4f22bbab_like ON public.audit_finding USING btree (subject varchar_pattern_ops);
CREATE INDEX auth_group_name_a6ea08ec_like ON public.auth_group USING btree (name varchar_pattern_ops);
CREATE INDEX auth_group_permissions_group_id_b120cbf9 ON public.auth_group_permissions USING btree (group_id);
CREATE INDEX auth_group_permissions_permission_id_84c5c92e ON public.auth_group_permissions USING btree (permission_id);
CREATE INDEX auth_permission_content_type_id_2f476e4b ON public.auth_permission USING btree (content_type_id);
CREATE INDEX backoffice_moneyrequest_player_id_a78e162e ON public.backoffice_moneyrequest USING btree (player_id);
CREATE INDEX backoffice_moneyrequest_status_8f7f66f2 ON public.backoffice_moneyrequest USING btree (status);
CREATE INDEX backoffice_moneyrequest_status_8f7f66f2_like ON public.backoffice_moneyrequest USING btree (status varchar_pattern_ops);
CREATE UNIQUE INDEX bet_staked_and_paid_once ON public.wallets_entry USING btree (round, box, spot, kind, ((amount > 0)));
CREATE INDEX changes_changerequest_status_ba788618 ON public.changes_changerequest USING btree (status);
CREATE INDEX changes_changerequest_status_ba788618_like ON public.changes_changerequest USING btree (status varchar_pattern_ops);
CREATE INDEX django_admin_log_content_type_id_c4bce8eb ON public.django_admin_log USING btree (content_type_id);
CREATE INDEX django_admin_log_user_id_c564eba6 ON public.django_admin_log USING btree (user_id);
CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);
CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);
CREATE INDEX entry_by_reference ON public.wallets_entry USING btree (reference) WHERE (reference IS NOT NULL);
CREATE INDEX entry_by_time ON public.wallets_entry USING btree (created_at);
CREATE INDEX entry_by_wallet_and_time ON public.wallets_entry USING btree (wallet_id, created_at);
CREATE UNIQUE INDEX entry_reversed_once ON public.wallets_entry USING btree (reverses_id) WHERE (reverses_id IS NOT NULL);
CREATE INDEX event_by_action ON public.players_event USING btree (action, id);
CREATE INDEX event_by_actor ON public.players_event USING btree (actor, id);
CREATE INDEX event_by_operator ON public.players_event USING btree (operator_id, id);
CREATE INDEX event_by_position ON public.players_event USING btree ("position", id);
CREATE INDEX event_without_position ON public.players_operatorevent USING btree (id) WHERE ("position" IS NULL);
CREATE INDEX full_audits ON public.audit_auditrun USING btree (id) WHERE "full";
CREATE INDEX games_closure_game_e80923fe_like ON public.games_closure USING btree (game varchar_pattern_ops);
CREATE INDEX games_table_rule_set_id_c2d63d28 ON public.games_table USING btree (rule_set_id);
CREATE INDEX games_table_slug_1bf3687d_like ON public.games_table USING btree (slug varchar_pattern_ops);
CREATE INDEX games_table_tier_id_23136073 ON public.games_table USING btree (tier_id);
CREATE INDEX games_tier_slug_476e6c0c_like ON public.games_tier USING btree (slug varchar_pattern_ops);
CREATE INDEX games_tierlimit_currency_id_01921392 ON public.games_tierlimit USING btree (currency_id);
CREATE INDEX games_tierlimit_currency_id_01921392_like ON public.games_tierlimit USING btree (currency_id varchar_pattern_ops);
CREATE INDEX games_void_created_at_c77473da ON public.games_void USING btree (created_at);
CREATE INDEX jobs_job_name_84b28495_like ON public.jobs_job USING btree (name varchar_pattern_ops);
CREATE UNIQUE INDEX key_used_once ON public.games_round USING btree (player_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE UNIQUE INDEX one_event_per_position ON public.players_operatorevent USING btree (operator_id, "position") WHERE ("position" IS NOT NULL);
CREATE UNIQUE INDEX one_open_round_per_table ON public.games_round USING btree (player_id, table_id) WHERE (ended_at IS NULL);
CREATE INDEX otp_totp_totpdevice_user_id_0fb18292 ON public.otp_totp_totpdevice USING btree (user_id);
CREATE UNIQUE INDEX payment_made_once ON public.wallets_entry USING btree (reference, reference_owner) WHERE ((kind)::text = ANY ((ARRAY['deposit'::character varying, 'withdrawal'::character varying, 'adjustment'::character varying])::text[]));
CREATE INDEX player_by_erased_id ON public.players_player USING btree (external_id_hash) WHERE (external_id_hash IS NOT NULL);
CREATE INDEX player_by_operator ON public.players_player USING btree (operator_id, id);
CREATE INDEX players_attempts_key_6d9c4a9a_like ON public.players_attempts USING btree (key varchar_pattern_ops);
CREATE INDEX players_attempts_resets_at_f7e6e365 ON public.players_attempts USING btree (resets_at);
CREATE INDEX players_event_created_at_31968c9a ON public.players_event USING btree (created_at);
CREATE INDEX players_event_player_id_0a608f93 ON public.players_event USING btree (player_id);
CREATE INDEX players_event_subject_b49b2018 ON public.players_event USING btree (subject);
CREATE INDEX players_event_subject_b49b2018_like ON public.players_event USING btree (subject varchar_pattern_ops);
CREATE INDEX players_handover_member_id_1315b7a8 ON public.players_handover USING btree (member_id);
CREATE INDEX players_logo_operator_id_bee76e6b_like ON public.players_logo USING btree (operator_id varchar_pattern_ops);
CREATE INDEX players_operator_slug_d5b7f5f2_like ON public.players_operator USING btree (slug varchar_pattern_ops);
CREATE INDEX players_operatorkey_digest_9e05f70c_like ON public.players_operatorkey USING btree (digest varchar_pattern_ops);
CREATE INDEX players_player_username_key_6fd6bc92 ON public.players_player USING btree (username_key);
CREATE INDEX players_player_username_key_6fd6bc92_like ON public.players_player USING btree (username_key text_pattern_ops);
CREATE INDEX players_staff_groups_group_id_b2b5f8b4 ON public.players_staff_groups USING btree (group_id);
CREATE INDEX players_staff_groups_staff_id_96317fd7 ON public.players_staff_groups USING btree (staff_id);
CREATE INDEX players_staff_user_permissions_permission_id_a4ed440b ON public.players_staff_user_permissions USING btree (permission_id);
CREATE INDEX players_staff_user_permissions_staff_id_eebcdd28 ON public.players_staff_user_permissions USING btree (staff_id);
CREATE INDEX players_staff_username_2470d073_like ON public.players_staff USING btree (username varchar_pattern_ops);
CREATE INDEX players_token_digest_d225e3ed_like ON public.players_token USING btree (digest varchar_pattern_ops);
CREATE INDEX players_token_expires_at_0852e6f8 ON public.players_token USING btree (expires_at);
CREATE INDEX players_token_player_id_0172df8f ON public.players_token USING btree (player_id);
CREATE INDEX request_by_key ON public.backoffice_moneyrequest USING btree (asked_by_key_id, created_at);
CREATE INDEX request_by_staff ON public.backoffice_moneyrequest USING btree (asked_by_id, created_at);
CREATE INDEX request_by_subject ON public.backoffice_moneyrequest USING btree (subject);
CREATE INDEX retry_by_due_time ON public.operators_retry USING btree (webhook_id, due_at);
CREATE INDEX round_by_expiry ON public.games_round USING btree (expires_at) WHERE (ended_at IS NULL);
CREATE INDEX round_by_player ON public.games_round USING btree (player_id, id, table_id);
CREATE INDEX round_by_time ON public.games_round USING btree (created_at, player_id, table_id, currency_id);
CREATE INDEX round_that_lasted_long ON public.games_round USING btree (ended_at, created_at, id) WHERE ((ended_at - created_at) > '01:00:00'::interval);
CREATE INDEX seamless_launch_digest_0918ef99_like ON public.seamless_launch USING btree (digest varchar_pattern_ops);
CREATE INDEX seamless_operatorwallet_operator_id_11f02b2c_like ON public.seamless_operatorwallet USING btree (operator_id varchar_pattern_ops);
CREATE INDEX test_players ON public.players_player USING btree (id) WHERE test;
CREATE INDEX transfer_by_operator ON public.seamless_transfer USING btree (operator_id, id);
CREATE INDEX transfer_by_player ON public.seamless_transfer USING btree (player_id, id);
CREATE INDEX transfer_by_round ON public.seamless_transfer USING btree (round);
CREATE INDEX transfer_by_time ON public.seamless_transfer USING btree (created_at);
CREATE INDEX transfer_unsettled ON public.seamless_transfer USING btree (player_id) WHERE (settled_at IS NULL);
CREATE INDEX void_by_player ON public.games_void USING btree (player_id, created_at);
CREATE INDEX wallets_currency_code_2892e9ae_like ON public.wallets_currency USING btree (code varchar_pattern_ops);
CREATE INDEX wallets_daytotal_currency_id_3d829c18 ON public.wallets_daytotal USING btree (currency_id);
CREATE INDEX wallets_daytotal_currency_id_3d829c18_like ON public.wallets_daytotal USING btree (currency_id varchar_pattern_ops);
CREATE INDEX wallets_limit_currency_id_eb483a99 ON public.wallets_limit USING btree (currency_id);
CREATE INDEX wallets_limit_currency_id_eb483a99_like ON public.wallets_limit USING btree (currency_id varchar_pattern_ops);
CREATE INDEX wallets_wallet_currency_id_4181fde6 ON public.wallets_wallet USING btree (currency_id);
CREATE INDEX wallets_wallet_currency_id_4181fde6_like ON public.wallets_wallet USING btree (currency_id varchar_pattern_ops);
CREATE TRIGGER backoffice_moneyrequest_never_deleted BEFORE DELETE ON public.backoffice_moneyrequest FOR EACH ROW EXECUTE FUNCTION public.backoffice_moneyrequest_never_deleted();
CREATE TRIGGER backoffice_moneyrequest_never_truncated BEFORE TRUNCATE ON public.backoffice_moneyrequest FOR EACH STATEMENT EXECUTE FUNCTION public.backoffice_moneyrequest_never_truncated();
CREATE TRIGGER bet_keeps_its_stake BEFORE UPDATE ON public.games_bet FOR EACH ROW EXECUTE FUNCTION public.bet_keeps_its_stake();
CREATE TRIGGER cancellation_never_changes BEFORE UPDATE ON public.wallets_cancellation FOR EACH ROW EXECUTE FUNCTION public.cancellation_never_changes();
CREATE TRIGGER change_is_decided_once BEFORE UPDATE ON public.changes_changerequest FOR EACH ROW EXECUTE FUNCTION public.change_is_decided_once();
CREATE TRIGGER checkpoint_never_changes BEFORE UPDATE ON public.wallets_checkpoint FOR EACH ROW EXECUTE FUNCTION public.checkpoint_never_changes();
CREATE TRIGGER currency_keeps_its_meaning BEFORE UPDATE ON public.wallets_currency FOR EACH ROW EXECUTE FUNCTION public.currency_keeps_its_meaning();
CREATE TRIGGER ended_round_never_changes BEFORE UPDATE ON public.games_round FOR EACH ROW EXECUTE FUNCTION public.ended_round_never_changes();
CREATE TRIGGER ended_round_takes_no_bet BEFORE INSERT ON public.games_bet FOR EACH ROW EXECUTE FUNCTION public.ended_round_takes_no_bet();
CREATE TRIGGER entry_follows_the_one_before BEFORE INSERT ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.entry_follows_the_one_before();
CREATE TRIGGER entry_never_changes BEFORE UPDATE ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.entry_never_changes();
CREATE TRIGGER event_checkpoint_never_changes BEFORE UPDATE ON public.players_eventcheckpoint FOR EACH ROW EXECUTE FUNCTION public.event_checkpoint_never_changes();
CREATE TRIGGER event_never_changes BEFORE UPDATE ON public.players_event FOR EACH ROW EXECUTE FUNCTION public.event_never_changes();
CREATE TRIGGER exclusion_never_shortened BEFORE UPDATE ON public.players_player FOR EACH ROW EXECUTE FUNCTION public.exclusion_never_shortened();
CREATE TRIGGER games_bet_never_deleted BEFORE DELETE ON public.games_bet FOR EACH ROW EXECUTE FUNCTION public.games_bet_never_deleted();
CREATE TRIGGER games_bet_never_truncated BEFORE TRUNCATE ON public.games_bet FOR EACH STATEMENT EXECUTE FUNCTION public.games_bet_never_truncated();
CREATE TRIGGER games_round_never_deleted BEFORE DELETE ON public.games_round FOR EACH ROW EXECUTE FUNCTION public.games_round_never_deleted();
CREATE TRIGGER games_round_never_truncated BEFORE TRUNCATE ON public.games_round FOR EACH STATEMENT EXECUTE FUNCTION public.games_round_never_truncated();
CREATE TRIGGER games_ruleset_never_deleted BEFORE DELETE ON public.games_ruleset FOR EACH ROW EXECUTE FUNCTION public.games_ruleset_never_deleted();
CREATE TRIGGER games_ruleset_never_truncated BEFORE TRUNCATE ON public.games_ruleset FOR EACH STATEMENT EXECUTE FUNCTION public.games_ruleset_never_truncated();
CREATE TRIGGER games_table_never_deleted BEFORE DELETE ON public.games_table FOR EACH ROW EXECUTE FUNCTION public.games_table_never_deleted();
CREATE TRIGGER games_table_never_truncated BEFORE TRUNCATE ON public.games_table FOR EACH STATEMENT EXECUTE FUNCTION public.games_table_never_truncated();
CREATE TRIGGER games_void_never_deleted BEFORE DELETE ON public.games_void FOR EACH ROW EXECUTE FUNCTION public.games_void_never_deleted();
CREATE TRIGGER games_void_never_truncated BEFORE TRUNCATE ON public.games_void FOR EACH STATEMENT EXECUTE FUNCTION public.games_void_never_truncated();
CREATE TRIGGER log_node_lies_in_the_tree BEFORE INSERT ON public.wallets_lognode FOR EACH ROW EXECUTE FUNCTION public.log_node_lies_in_the_tree();
CREATE TRIGGER log_node_never_changes BEFORE UPDATE ON public.wallets_lognode FOR EACH ROW EXECUTE FUNCTION public.log_node_never_changes();
CREATE TRIGGER log_only_grows BEFORE UPDATE ON public.wallets_log FOR EACH ROW EXECUTE FUNCTION public.log_only_grows();
CREATE TRIGGER operator_keeps_its_kind_of_wallet BEFORE UPDATE ON public.players_operator FOR EACH ROW EXECUTE FUNCTION public.operator_keeps_its_kind_of_wallet();
CREATE TRIGGER operator_keeps_its_slug BEFORE UPDATE ON public.players_operator FOR EACH ROW EXECUTE FUNCTION public.operator_keeps_its_slug();
CREATE TRIGGER payment_names_its_operator BEFORE INSERT ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.payment_names_its_operator();
CREATE TRIGGER player_keeps_its_operator BEFORE UPDATE ON public.players_player FOR EACH ROW EXECUTE FUNCTION public.player_keeps_its_operator();
CREATE TRIGGER players_event_never_deleted BEFORE DELETE ON public.players_event FOR EACH ROW EXECUTE FUNCTION public.players_event_never_deleted();
CREATE TRIGGER players_event_never_truncated BEFORE TRUNCATE ON public.players_event FOR EACH STATEMENT EXECUTE FUNCTION public.players_event_never_truncated();
CREATE TRIGGER players_eventcheckpoint_never_deleted BEFORE DELETE ON public.players_eventcheckpoint FOR EACH ROW EXECUTE FUNCTION public.players_eventcheckpoint_never_deleted();
CREATE TRIGGER players_eventcheckpoint_never_truncated BEFORE TRUNCATE ON public.players_eventcheckpoint FOR EACH STATEMENT EXECUTE FUNCTION public.players_eventcheckpoint_never_truncated();
CREATE TRIGGER players_operator_never_deleted BEFORE DELETE ON public.players_operator FOR EACH ROW EXECUTE FUNCTION public.players_operator_never_deleted();
CREATE TRIGGER players_operator_never_truncated BEFORE TRUNCATE ON public.players_operator FOR EACH STATEMENT EXECUTE FUNCTION public.players_operator_never_truncated();
CREATE TRIGGER request_is_decided_once BEFORE UPDATE ON public.backoffice_moneyrequest FOR EACH ROW EXECUTE FUNCTION public.request_is_decided_once();
CREATE TRIGGER reversal_mirrors_its_entry BEFORE INSERT ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.reversal_mirrors_its_entry();
CREATE TRIGGER round_keeps_its_deal BEFORE UPDATE ON public.games_round FOR EACH ROW EXECUTE FUNCTION public.round_keeps_its_deal();
CREATE TRIGGER round_names_real_rows BEFORE INSERT ON public.games_round FOR EACH ROW EXECUTE FUNCTION public.round_names_real_rows();
CREATE TRIGGER rule_set_never_changes BEFORE UPDATE ON public.games_ruleset FOR EACH ROW EXECUTE FUNCTION public.rule_set_never_changes();
CREATE TRIGGER seal_never_changes BEFORE UPDATE ON public.wallets_seal FOR EACH ROW EXECUTE FUNCTION public.seal_never_changes();
CREATE TRIGGER seamless_transfer_never_deleted BEFORE DELETE ON public.seamless_transfer FOR EACH ROW EXECUTE FUNCTION public.seamless_transfer_never_deleted();
CREATE TRIGGER seamless_transfer_never_truncated BEFORE TRUNCATE ON public.seamless_transfer FOR EACH STATEMENT EXECUTE FUNCTION public.seamless_transfer_never_truncated();
CREATE TRIGGER settled_bet_never_changes BEFORE UPDATE ON public.games_bet FOR EACH ROW EXECUTE FUNCTION public.settled_bet_never_changes();
CREATE TRIGGER table_keeps_its_game BEFORE UPDATE ON public.games_table FOR EACH ROW EXECUTE FUNCTION public.table_keeps_its_game();
CREATE TRIGGER table_keeps_its_name BEFORE UPDATE ON public.games_table FOR EACH ROW EXECUTE FUNCTION public.table_keeps_its_name();
CREATE TRIGGER transfer_is_settled_once BEFORE UPDATE ON public.seamless_transfer FOR EACH ROW EXECUTE FUNCTION public.transfer_is_settled_once();
CREATE TRIGGER transfer_keeps_its_terms BEFORE UPDATE ON public.seamless_transfer FOR EACH ROW EXECUTE FUNCTION public.transfer_keeps_its_terms();
CREATE TRIGGER void_never_changes BEFORE UPDATE ON public.games_void FOR EACH ROW EXECUTE FUNCTION public.void_never_changes();
CREATE TRIGGER wallet_keeps_its_owner BEFORE UPDATE ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallet_keeps_its_owner();
CREATE TRIGGER wallet_matches_its_last_entry BEFORE UPDATE ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallet_matches_its_last_entry();
CREATE TRIGGER wallet_starts_empty BEFORE INSERT ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallet_starts_empty();
CREATE TRIGGER wallets_cancellation_never_deleted BEFORE DELETE ON public.wallets_cancellation FOR EACH ROW EXECUTE FUNCTION public.wallets_cancellation_never_deleted();
CREATE TRIGGER wallets_cancellation_never_truncated BEFORE TRUNCATE ON public.wallets_cancellation FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_cancellation_never_truncated();
CREATE TRIGGER wallets_checkpoint_never_deleted BEFORE DELETE ON public.wallets_checkpoint FOR EACH ROW EXECUTE FUNCTION public.wallets_checkpoint_never_deleted();
CREATE TRIGGER wallets_checkpoint_never_truncated BEFORE TRUNCATE ON public.wallets_checkpoint FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_checkpoint_never_truncated();
CREATE TRIGGER wallets_currency_never_deleted BEFORE DELETE ON public.wallets_currency FOR EACH ROW EXECUTE FUNCTION public.wallets_currency_never_deleted();
CREATE TRIGGER wallets_currency_never_truncated BEFORE TRUNCATE ON public.wallets_currency FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_currency_never_truncated();
CREATE TRIGGER wallets_entry_never_deleted BEFORE DELETE ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.wallets_entry_never_deleted();
CREATE TRIGGER wallets_entry_never_truncated BEFORE TRUNCATE ON public.wallets_entry FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_entry_never_truncated();
CREATE TRIGGER wallets_log_never_deleted BEFORE DELETE ON public.wallets_log FOR EACH ROW EXECUTE FUNCTION public.wallets_log_never_deleted();
CREATE TRIGGER wallets_log_never_truncated BEFORE TRUNCATE ON public.wallets_log FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_log_never_truncated();
CREATE TRIGGER wallets_lognode_never_deleted BEFORE DELETE ON public.wallets_lognode FOR EACH ROW EXECUTE FUNCTION public.wallets_lognode_never_deleted();
CREATE TRIGGER wallets_lognode_never_truncated BEFORE TRUNCATE ON public.wallets_lognode FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_lognode_never_truncated();
CREATE TRIGGER wallets_seal_never_deleted BEFORE DELETE ON public.wallets_seal FOR EACH ROW EXECUTE FUNCTION public.wallets_seal_never_deleted();
CREATE TRIGGER wallets_seal_never_truncated BEFORE TRUNCATE ON public.wallets_seal FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_seal_never_truncated();
CREATE TRIGGER wallets_sealer_never_deleted BEFORE DELETE ON public.wallets_sealer FOR EACH ROW EXECUTE FUNCTION public.wallets_sealer_never_deleted();
CREATE TRIGGER wallets_sealer_never_truncated BEFORE TRUNCATE ON public.wallets_sealer FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_sealer_never_truncated();
CREATE TRIGGER wallets_wallet_never_deleted BEFORE DELETE ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallets_wallet_never_deleted();
CREATE TRIGGER wallets_wallet_never_truncated BEFORE TRUNCATE ON public.wallets_wallet FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_wallet_never_truncated();
ALTER TABLE ONLY public.audit_finishedpart
    ADD CONSTRAINT audit_finishedpart_audit_id_29465a84_fk_audit_unf FOREIGN KEY (audit_id) REFERENCES public.audit_unfinishedaudit(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequ_asked_by_id_f6c72518_fk_players_s FOREIGN KEY (asked_by_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequ_asked_by_key_id_46e68fd7_fk_players_o FOREIGN KEY (asked_by_key_id) REFERENCES public.players_operatorkey(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequ_currency_id_b7b8ef7f_fk_wallets_c FOREIGN KEY (currency_id) REFERENCES public.wallets_currency(code) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequ_decided_by_id_56bd3932_fk_players_s FOREIGN KEY (decided_by_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequest_player_id_a78e162e_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.changes_changerequest
    ADD CONSTRAINT changes_changereques_decided_by_id_73c66b65_fk_players_s FOREIGN KEY (decided_by_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_content_type_id_c4bce8eb_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.django_admin_log
    ADD CONSTRAINT django_admin_log_user_id_c564eba6_fk_players_staff_id FOREIGN KEY (user_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_bet
    ADD CONSTRAINT games_bet_round_id_40d378ab_fk_games_round_id FOREIGN KEY (round_id) REFERENCES public.games_round(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_nextseed
    ADD CONSTRAINT games_nextseed_player_id_e031f5c0_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_round
    ADD CONSTRAINT games_round_player_id_57bdd991_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_table
    ADD CONSTRAINT games_table_rule_set_id_c2d63d28_fk_games_ruleset_id FOREIGN KEY (rule_set_id) REFERENCES public.games_ruleset(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_table
    ADD CONSTRAINT games_table_tier_id_23136073_fk_games_tier_id FOREIGN KEY (tier_id) REFERENCES public.games_tier(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_tierlimit
    ADD CONSTRAINT games_tierlimit_currency_id_01921392_fk_wallets_currency_code FOREIGN KEY (currency_id) REFERENCES public.wallets_currency(code) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_tierlimit
    ADD CONSTRAINT games_tierlimit_tier_id_64d28422_fk_games_tier_id FOREIGN KEY (tier_id) REFERENCES public.games_tier(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.games_void
    ADD CONSTRAINT games_void_round_id_0a6fa32c_fk_games_round_id FOREIGN KEY (round_id) REFERENCES public.games_round(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.odds_tally
    ADD CONSTRAINT odds_tally_currency_id_78826993_fk_wallets_currency_code FOREIGN KEY (currency_id) REFERENCES public.wallets_currency(code) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.odds_tally
    ADD CONSTRAINT odds_tally_rule_set_id_49f27e46_fk_games_ruleset_id FOREIGN KEY (rule_set_id) REFERENCES public.games_ruleset(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.operators_retry
    ADD CONSTRAINT operators_retry_webhook_id_1d8ddec4_fk_operators_webhook_id FOREIGN KEY (webhook_id) REFERENCES public.operators_webhook(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.otp_totp_totpdevice
    ADD CONSTRAINT otp_totp_totpdevice_user_id_0fb18292_fk_players_staff_id FOREIGN KEY (user_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_event
    ADD CONSTRAINT players_event_player_id_0a608f93_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_handover
    ADD CONSTRAINT players_handover_confirmed_by_id_9c17379c_fk_players_staff_id FOREIGN KEY (confirmed_by_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_handover
    ADD CONSTRAINT players_handover_made_by_id_6a34d994_fk_players_staff_id FOREIGN KEY (made_by_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_handover
    ADD CONSTRAINT players_handover_member_id_1315b7a8_fk_players_staff_id FOREIGN KEY (member_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_logo
    ADD CONSTRAINT players_logo_operator_id_bee76e6b_fk_players_operator_slug FOREIGN KEY (operator_id) REFERENCES public.players_operator(slug) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_player
    ADD CONSTRAINT players_player_operator_id_bed9b4a8_fk_players_operator_slug FOREIGN KEY (operator_id) REFERENCES public.players_operator(slug) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_groups
    ADD CONSTRAINT players_staff_groups_group_id_b2b5f8b4_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_groups
    ADD CONSTRAINT players_staff_groups_staff_id_96317fd7_fk_players_staff_id FOREIGN KEY (staff_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff
    ADD CONSTRAINT players_staff_operator_id_50ec9dca_fk_players_operator_slug FOREIGN KEY (operator_id) REFERENCES public.players_operator(slug) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_user_permissions
    ADD CONSTRAINT players_staff_user_p_permission_id_a4ed440b_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_user_permissions
    ADD CONSTRAINT players_staff_user_p_staff_id_eebcdd28_fk_players_s FOREIGN KEY (staff_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_token
    ADD CONSTRAINT players_token_player_id_0172df8f_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.seamless_operatorwallet
    ADD CONSTRAINT seamless_operatorwal_operator_id_11f02b2c_fk_players_o FOREIGN KEY (operator_id) REFERENCES public.players_operator(slug) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.seamless_transfer
    ADD CONSTRAINT seamless_transfer_player_id_4ba048d7_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.wallets_entry
    ADD CONSTRAINT wallets_entry_reverses_id_0a05af77_fk_wallets_entry_id FOREIGN KEY (reverses_id) REFERENCES public.wallets_entry(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.wallets_entry
    ADD CONSTRAINT wallets_entry_wallet_id_a3751d39_fk_wallets_wallet_id FOREIGN KEY (wallet_id) REFERENCES public.wallets_wallet(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.wallets_limit
    ADD CONSTRAINT wallets_limit_currency_id_eb483a99_fk_wallets_currency_code FOREIGN KEY (currency_id) REFERENCES public.wallets_currency(code) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.wallets_limit
    ADD CONSTRAINT wallets_limit_player_id_a7277cf7_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.wallets_wallet
    ADD CONSTRAINT wallets_wallet_currency_id_4181fde6_fk_wallets_currency_code FOREIGN KEY (currency_id) REFERENCES public.wallets_currency(code) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.wallets_wallet
    ADD CONSTRAINT wallets_wallet_player_id_b02bd0a3_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
