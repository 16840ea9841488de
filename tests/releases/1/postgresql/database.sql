SET check_function_bodies = false;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.bet_keeps_its_stake() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.round_id IS DISTINCT FROM OLD.round_id OR NEW.box IS DISTINCT FROM OLD.box OR NEW.spot IS DISTINCT FROM OLD.spot OR NEW.stake IS DISTINCT FROM OLD.stake THEN RAISE integrity_constraint_violation USING MESSAGE = 'bet_keeps_its_stake'; END IF;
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
CREATE FUNCTION public.event_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'event_never_changes'; END IF;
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
CREATE FUNCTION public.request_is_decided_once() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF OLD.status <> 'waiting' OR NEW.id IS DISTINCT FROM OLD.id OR NEW.key IS DISTINCT FROM OLD.key OR NEW.kind IS DISTINCT FROM OLD.kind OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id OR NEW.amount IS DISTINCT FROM OLD.amount OR NEW.subject IS DISTINCT FROM OLD.subject OR NEW.reason IS DISTINCT FROM OLD.reason OR NEW.asked_by_id IS DISTINCT FROM OLD.asked_by_id OR NEW.created_at IS DISTINCT FROM OLD.created_at THEN RAISE integrity_constraint_violation USING MESSAGE = 'request_is_decided_once'; END IF;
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
CREATE FUNCTION public.void_never_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF TRUE THEN RAISE integrity_constraint_violation USING MESSAGE = 'void_never_changes'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
CREATE FUNCTION public.wallet_keeps_its_owner() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$ BEGIN
    IF NEW.id IS DISTINCT FROM OLD.id OR NEW.player_id IS DISTINCT FROM OLD.player_id OR NEW.currency_id IS DISTINCT FROM OLD.currency_id THEN RAISE integrity_constraint_violation USING MESSAGE = 'wallet_keeps_its_owner'; END IF;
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
    findings bigint NOT NULL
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
CREATE TABLE public.audit_openround (
    round uuid NOT NULL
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
    asked_by_id bigint NOT NULL,
    currency_id character varying(8) NOT NULL,
    decided_by_id bigint,
    player_id uuid NOT NULL,
    CONSTRAINT nobody_approves_their_own CHECK (((decided_by_id IS NULL) OR ((status)::text = 'declined'::text) OR (NOT ((decided_by_id = asked_by_id) AND (decided_by_id IS NOT NULL)))))
);
ALTER TABLE public.backoffice_moneyrequest ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.backoffice_moneyrequest_id_seq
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
    created_at timestamp with time zone NOT NULL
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
    rule_set_id bigint NOT NULL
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
    player_id uuid
);
ALTER TABLE public.players_event ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_event_id_seq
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
    revoked_at timestamp with time zone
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
    created_at timestamp with time zone NOT NULL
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
    date_joined timestamp with time zone NOT NULL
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
    player_id uuid NOT NULL
);
ALTER TABLE public.players_token ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.players_token_id_seq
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
    CONSTRAINT only_play_money_is_given_away CHECK (((allowance = 0) OR ((allowance > 0) AND play_money))),
    CONSTRAINT wallets_currency_digits_check CHECK ((digits >= 0))
);
CREATE TABLE public.wallets_daytotal (
    id bigint NOT NULL,
    day date NOT NULL,
    house_account character varying(80) NOT NULL,
    kind character varying(16) NOT NULL,
    amount jsonb NOT NULL,
    currency_id character varying(8) NOT NULL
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
    CONSTRAINT entry_in_whole_units CHECK (((amount = amount) AND (balance = balance) AND (deposited = deposited) AND (paid = paid) AND (staked = staked))),
    CONSTRAINT entry_names_its_cause CHECK (((((kind)::text = 'grant'::text) AND (reverses_id IS NULL)) OR (((kind)::text = ANY ((ARRAY['deposit'::character varying, 'withdrawal'::character varying, 'adjustment'::character varying])::text[])) AND (reference IS NOT NULL) AND (reverses_id IS NULL)) OR ((NOT (round IS NULL)) AND (NOT (box IS NULL)) AND (NOT (spot IS NULL)) AND ((kind)::text = ANY ((ARRAY['stake'::character varying, 'payout'::character varying])::text[])) AND (reverses_id IS NULL)) OR (((kind)::text = 'reversal'::text) AND (reverses_id IS NOT NULL)))),
    CONSTRAINT entry_never_overdraws CHECK ((balance >= 0)),
    CONSTRAINT entry_sign_fits_its_kind CHECK ((((amount > 0) AND ((kind)::text = ANY ((ARRAY['grant'::character varying, 'deposit'::character varying, 'payout'::character varying])::text[]))) OR ((amount < 0) AND ((kind)::text = ANY ((ARRAY['withdrawal'::character varying, 'stake'::character varying])::text[]))) OR ((NOT (amount = 0)) AND ((kind)::text = ANY ((ARRAY['adjustment'::character varying, 'reversal'::character varying])::text[])))))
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
INSERT INTO public.audit_auditrun VALUES (1, '2024-03-03 12:00:00.123456+00', 24, 1, 24, 4, 0);
INSERT INTO public.audit_auditrun VALUES (2, '2024-03-03 13:01:00.123456+00', 43, 2, 19, 3, 0);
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
INSERT INTO public.auth_permission VALUES (36, 'Can add log entry', 19, 'add_logentry');
INSERT INTO public.auth_permission VALUES (37, 'Can change log entry', 19, 'change_logentry');
INSERT INTO public.auth_permission VALUES (38, 'Can delete log entry', 19, 'delete_logentry');
INSERT INTO public.auth_permission VALUES (39, 'Can view log entry', 19, 'view_logentry');
INSERT INTO public.auth_permission VALUES (40, 'Can add TOTP device', 20, 'add_totpdevice');
INSERT INTO public.auth_permission VALUES (41, 'Can change TOTP device', 20, 'change_totpdevice');
INSERT INTO public.auth_permission VALUES (42, 'Can delete TOTP device', 20, 'delete_totpdevice');
INSERT INTO public.auth_permission VALUES (43, 'Can view TOTP device', 20, 'view_totpdevice');
INSERT INTO public.auth_permission VALUES (44, 'Can add permission', 21, 'add_permission');
INSERT INTO public.auth_permission VALUES (45, 'Can change permission', 21, 'change_permission');
INSERT INTO public.auth_permission VALUES (46, 'Can delete permission', 21, 'delete_permission');
INSERT INTO public.auth_permission VALUES (47, 'Can view permission', 21, 'view_permission');
INSERT INTO public.auth_permission VALUES (48, 'Can add group', 22, 'add_group');
INSERT INTO public.auth_permission VALUES (49, 'Can change group', 22, 'change_group');
INSERT INTO public.auth_permission VALUES (50, 'Can delete group', 22, 'delete_group');
INSERT INTO public.auth_permission VALUES (51, 'Can view group', 22, 'view_group');
INSERT INTO public.auth_permission VALUES (52, 'Can add content type', 23, 'add_contenttype');
INSERT INTO public.auth_permission VALUES (53, 'Can change content type', 23, 'change_contenttype');
INSERT INTO public.auth_permission VALUES (54, 'Can delete content type', 23, 'delete_contenttype');
INSERT INTO public.auth_permission VALUES (55, 'Can view content type', 23, 'view_contenttype');
INSERT INTO public.auth_permission VALUES (56, 'Can add session', 24, 'add_session');
INSERT INTO public.auth_permission VALUES (57, 'Can change session', 24, 'change_session');
INSERT INTO public.auth_permission VALUES (58, 'Can delete session', 24, 'delete_session');
INSERT INTO public.auth_permission VALUES (59, 'Can view session', 24, 'view_session');
INSERT INTO public.auth_permission VALUES (60, 'Can add attempts', 25, 'add_attempts');
INSERT INTO public.auth_permission VALUES (61, 'Can change attempts', 25, 'change_attempts');
INSERT INTO public.auth_permission VALUES (62, 'Can delete attempts', 25, 'delete_attempts');
INSERT INTO public.auth_permission VALUES (63, 'Can view attempts', 25, 'view_attempts');
INSERT INTO public.auth_permission VALUES (64, 'Can add operator key', 16, 'add_operatorkey');
INSERT INTO public.auth_permission VALUES (65, 'Can delete operator key', 16, 'delete_operatorkey');
INSERT INTO public.auth_permission VALUES (66, 'Can view operator key', 16, 'view_operatorkey');
INSERT INTO public.auth_permission VALUES (67, 'Can add member of staff', 26, 'add_staff');
INSERT INTO public.auth_permission VALUES (68, 'Can change member of staff', 26, 'change_staff');
INSERT INTO public.auth_permission VALUES (69, 'Can delete member of staff', 26, 'delete_staff');
INSERT INTO public.auth_permission VALUES (70, 'Can view member of staff', 26, 'view_staff');
INSERT INTO public.auth_permission VALUES (71, 'Can add player', 1, 'add_player');
INSERT INTO public.auth_permission VALUES (72, 'Can delete player', 1, 'delete_player');
INSERT INTO public.auth_permission VALUES (73, 'Can add token', 27, 'add_token');
INSERT INTO public.auth_permission VALUES (74, 'Can change token', 27, 'change_token');
INSERT INTO public.auth_permission VALUES (75, 'Can delete token', 27, 'delete_token');
INSERT INTO public.auth_permission VALUES (76, 'Can view token', 27, 'view_token');
INSERT INTO public.auth_permission VALUES (77, 'Can add event', 2, 'add_event');
INSERT INTO public.auth_permission VALUES (78, 'Can change event', 2, 'change_event');
INSERT INTO public.auth_permission VALUES (79, 'Can delete event', 2, 'delete_event');
INSERT INTO public.auth_permission VALUES (80, 'Can add job', 17, 'add_job');
INSERT INTO public.auth_permission VALUES (81, 'Can delete job', 17, 'delete_job');
INSERT INTO public.auth_permission VALUES (82, 'Can view job', 17, 'view_job');
INSERT INTO public.auth_permission VALUES (83, 'Can add sealer', 28, 'add_sealer');
INSERT INTO public.auth_permission VALUES (84, 'Can change sealer', 28, 'change_sealer');
INSERT INTO public.auth_permission VALUES (85, 'Can delete sealer', 28, 'delete_sealer');
INSERT INTO public.auth_permission VALUES (86, 'Can view sealer', 28, 'view_sealer');
INSERT INTO public.auth_permission VALUES (87, 'Can add checkpoint', 29, 'add_checkpoint');
INSERT INTO public.auth_permission VALUES (88, 'Can change checkpoint', 29, 'change_checkpoint');
INSERT INTO public.auth_permission VALUES (89, 'Can delete checkpoint', 29, 'delete_checkpoint');
INSERT INTO public.auth_permission VALUES (90, 'Can view checkpoint', 29, 'view_checkpoint');
INSERT INTO public.auth_permission VALUES (91, 'Can delete currency', 7, 'delete_currency');
INSERT INTO public.auth_permission VALUES (92, 'Can add wallet', 4, 'add_wallet');
INSERT INTO public.auth_permission VALUES (93, 'Can change wallet', 4, 'change_wallet');
INSERT INTO public.auth_permission VALUES (94, 'Can delete wallet', 4, 'delete_wallet');
INSERT INTO public.auth_permission VALUES (95, 'Can add ledger entry', 5, 'add_entry');
INSERT INTO public.auth_permission VALUES (96, 'Can change ledger entry', 5, 'change_entry');
INSERT INTO public.auth_permission VALUES (97, 'Can delete ledger entry', 5, 'delete_entry');
INSERT INTO public.auth_permission VALUES (98, 'Can add day total', 30, 'add_daytotal');
INSERT INTO public.auth_permission VALUES (99, 'Can change day total', 30, 'change_daytotal');
INSERT INTO public.auth_permission VALUES (100, 'Can delete day total', 30, 'delete_daytotal');
INSERT INTO public.auth_permission VALUES (101, 'Can view day total', 30, 'view_daytotal');
INSERT INTO public.auth_permission VALUES (102, 'Can add player limit', 6, 'add_limit');
INSERT INTO public.auth_permission VALUES (103, 'Can change player limit', 6, 'change_limit');
INSERT INTO public.auth_permission VALUES (104, 'Can delete player limit', 6, 'delete_limit');
INSERT INTO public.auth_permission VALUES (105, 'Can add seal', 31, 'add_seal');
INSERT INTO public.auth_permission VALUES (106, 'Can change seal', 31, 'change_seal');
INSERT INTO public.auth_permission VALUES (107, 'Can delete seal', 31, 'delete_seal');
INSERT INTO public.auth_permission VALUES (108, 'Can view seal', 31, 'view_seal');
INSERT INTO public.auth_permission VALUES (109, 'Can change closure', 15, 'change_closure');
INSERT INTO public.auth_permission VALUES (110, 'Can add next seed', 32, 'add_nextseed');
INSERT INTO public.auth_permission VALUES (111, 'Can change next seed', 32, 'change_nextseed');
INSERT INTO public.auth_permission VALUES (112, 'Can delete next seed', 32, 'delete_nextseed');
INSERT INTO public.auth_permission VALUES (113, 'Can view next seed', 32, 'view_nextseed');
INSERT INTO public.auth_permission VALUES (114, 'Can delete limit tier', 13, 'delete_tier');
INSERT INTO public.auth_permission VALUES (115, 'Can change rule set', 11, 'change_ruleset');
INSERT INTO public.auth_permission VALUES (116, 'Can delete rule set', 11, 'delete_ruleset');
INSERT INTO public.auth_permission VALUES (117, 'Can delete table', 12, 'delete_table');
INSERT INTO public.auth_permission VALUES (118, 'Can add round', 8, 'add_round');
INSERT INTO public.auth_permission VALUES (119, 'Can change round', 8, 'change_round');
INSERT INTO public.auth_permission VALUES (120, 'Can delete round', 8, 'delete_round');
INSERT INTO public.auth_permission VALUES (121, 'Can delete tier limit', 14, 'delete_tierlimit');
INSERT INTO public.auth_permission VALUES (122, 'Can add void', 10, 'add_void');
INSERT INTO public.auth_permission VALUES (123, 'Can change void', 10, 'change_void');
INSERT INTO public.auth_permission VALUES (124, 'Can delete void', 10, 'delete_void');
INSERT INTO public.auth_permission VALUES (125, 'Can add bet', 9, 'add_bet');
INSERT INTO public.auth_permission VALUES (126, 'Can change bet', 9, 'change_bet');
INSERT INTO public.auth_permission VALUES (127, 'Can delete bet', 9, 'delete_bet');
INSERT INTO public.auth_permission VALUES (128, 'Can add drift bookmark', 33, 'add_bookmark');
INSERT INTO public.auth_permission VALUES (129, 'Can change drift bookmark', 33, 'change_bookmark');
INSERT INTO public.auth_permission VALUES (130, 'Can delete drift bookmark', 33, 'delete_bookmark');
INSERT INTO public.auth_permission VALUES (131, 'Can view drift bookmark', 33, 'view_bookmark');
INSERT INTO public.auth_permission VALUES (132, 'Can add uncounted round', 34, 'add_uncounted');
INSERT INTO public.auth_permission VALUES (133, 'Can change uncounted round', 34, 'change_uncounted');
INSERT INTO public.auth_permission VALUES (134, 'Can delete uncounted round', 34, 'delete_uncounted');
INSERT INTO public.auth_permission VALUES (135, 'Can view uncounted round', 34, 'view_uncounted');
INSERT INTO public.auth_permission VALUES (136, 'Can add drift tally', 35, 'add_tally');
INSERT INTO public.auth_permission VALUES (137, 'Can change drift tally', 35, 'change_tally');
INSERT INTO public.auth_permission VALUES (138, 'Can delete drift tally', 35, 'delete_tally');
INSERT INTO public.auth_permission VALUES (139, 'Can view drift tally', 35, 'view_tally');
INSERT INTO public.auth_permission VALUES (140, 'Can add audit run', 36, 'add_auditrun');
INSERT INTO public.auth_permission VALUES (141, 'Can change audit run', 36, 'change_auditrun');
INSERT INTO public.auth_permission VALUES (142, 'Can delete audit run', 36, 'delete_auditrun');
INSERT INTO public.auth_permission VALUES (143, 'Can view audit run', 36, 'view_auditrun');
INSERT INTO public.auth_permission VALUES (144, 'Can add finding', 18, 'add_finding');
INSERT INTO public.auth_permission VALUES (145, 'Can delete finding', 18, 'delete_finding');
INSERT INTO public.auth_permission VALUES (146, 'Can view finding', 18, 'view_finding');
INSERT INTO public.auth_permission VALUES (147, 'Can add round to audit again', 37, 'add_openround');
INSERT INTO public.auth_permission VALUES (148, 'Can change round to audit again', 37, 'change_openround');
INSERT INTO public.auth_permission VALUES (149, 'Can delete round to audit again', 37, 'delete_openround');
INSERT INTO public.auth_permission VALUES (150, 'Can view round to audit again', 37, 'view_openround');
INSERT INTO public.backoffice_moneyrequest VALUES (1, '1e15a407-1c80-48a8-a9ca-3fdfa5b0751c', 'adjustment', -150, 'Adjustment-1', 'A correction', '2024-03-03 12:01:00.123456+00', 'done', '', NULL, 2, 'USD', NULL, '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.backoffice_moneyrequest VALUES (2, 'b243d3fd-f976-4a64-a042-2f747a634949', 'adjustment', 50000, 'Adjustment-2', 'A correction', '2024-03-03 12:01:00.123456+00', 'waiting', '', NULL, 2, 'USD', NULL, '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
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
INSERT INTO public.django_content_type VALUES (19, 'admin', 'logentry');
INSERT INTO public.django_content_type VALUES (20, 'otp_totp', 'totpdevice');
INSERT INTO public.django_content_type VALUES (21, 'auth', 'permission');
INSERT INTO public.django_content_type VALUES (22, 'auth', 'group');
INSERT INTO public.django_content_type VALUES (23, 'contenttypes', 'contenttype');
INSERT INTO public.django_content_type VALUES (24, 'sessions', 'session');
INSERT INTO public.django_content_type VALUES (25, 'players', 'attempts');
INSERT INTO public.django_content_type VALUES (26, 'players', 'staff');
INSERT INTO public.django_content_type VALUES (27, 'players', 'token');
INSERT INTO public.django_content_type VALUES (28, 'wallets', 'sealer');
INSERT INTO public.django_content_type VALUES (29, 'wallets', 'checkpoint');
INSERT INTO public.django_content_type VALUES (30, 'wallets', 'daytotal');
INSERT INTO public.django_content_type VALUES (31, 'wallets', 'seal');
INSERT INTO public.django_content_type VALUES (32, 'games', 'nextseed');
INSERT INTO public.django_content_type VALUES (33, 'odds', 'bookmark');
INSERT INTO public.django_content_type VALUES (34, 'odds', 'uncounted');
INSERT INTO public.django_content_type VALUES (35, 'odds', 'tally');
INSERT INTO public.django_content_type VALUES (36, 'audit', 'auditrun');
INSERT INTO public.django_content_type VALUES (37, 'audit', 'openround');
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
INSERT INTO public.django_migrations VALUES (20, 'wallets', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (21, 'wallets', '0002_first_rows', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (22, 'backoffice', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (23, 'backoffice', '0002_roles', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (24, 'games', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (25, 'games', '0002_tables', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (26, 'games', '0003_house_edges', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (27, 'jobs', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (28, 'odds', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (29, 'otp_totp', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (30, 'otp_totp', '0002_auto_20190420_0723', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (31, 'otp_totp', '0003_add_timestamps', '2024-03-01 12:00:00+00');
INSERT INTO public.django_migrations VALUES (32, 'sessions', '0001_initial', '2024-03-01 12:00:00+00');
INSERT INTO public.django_session VALUES ('g7j4a7gsy3ls58un8jbmttiji0vtpowc', '.eJxVikEOwiAQAP_C2TSwZVnw6EfILiyh0dik2JPx79rEg94mM_M0mfdHz_vQLS_VnI0zp18nXK56P8JBa2tL0Wlbbzqmyzf9_Z1H_8xKgs6zKPDcSoxNxKKgt4C-RahJ2QMyJqeOSB1Q8HUOQkIpQLLm9Qbl_jD5:1xh9Na:_ZrH6ZfMKnP6tx_2WsThuaQI25Sf60hvFS7GPLARrgY', '2024-03-04 01:01:00.123456+00');
INSERT INTO public.games_bet VALUES (3, 3, 'pairplus', 50, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2ae50-0161-74ce-bfd7-134529c75b88');
INSERT INTO public.games_bet VALUES (1, 1, 'ante', 100, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2ae50-0161-74ce-bfd7-134529c75b88');
INSERT INTO public.games_bet VALUES (4, 3, 'play', 200, 'win', 400, 0, '2024-03-01 12:00:00+00', '01a2ae50-0161-74ce-bfd7-134529c75b88');
INSERT INTO public.games_bet VALUES (2, 3, 'ante', 200, 'win', 400, 0, '2024-03-01 12:00:00+00', '01a2ae50-0161-74ce-bfd7-134529c75b88');
INSERT INTO public.games_bet VALUES (7, 3, 'pairplus', 50, 'win', 100, 0, '2024-03-01 12:00:00+00', '01a2ae50-0249-7baf-b94d-00413c081863');
INSERT INTO public.games_bet VALUES (9, 3, 'play', 200, 'win', 400, 0, '2024-03-01 12:00:00+00', '01a2ae50-0249-7baf-b94d-00413c081863');
INSERT INTO public.games_bet VALUES (5, 1, 'ante', 100, 'win', 200, 0, '2024-03-01 12:00:00+00', '01a2ae50-0249-7baf-b94d-00413c081863');
INSERT INTO public.games_bet VALUES (8, 1, 'play', 100, 'win', 200, 0, '2024-03-01 12:00:00+00', '01a2ae50-0249-7baf-b94d-00413c081863');
INSERT INTO public.games_bet VALUES (6, 3, 'ante', 200, 'win', 400, 0, '2024-03-01 12:00:00+00', '01a2ae50-0249-7baf-b94d-00413c081863');
INSERT INTO public.games_bet VALUES (11, 1, 'raise', 100, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2ae50-0502-7b94-a0ab-bfa41a989fc4');
INSERT INTO public.games_bet VALUES (10, 1, 'bet', 100, 'lose', 0, 0, '2024-03-01 12:00:00+00', '01a2ae50-0502-7b94-a0ab-bfa41a989fc4');
INSERT INTO public.games_bet VALUES (12, 1, 'ante', 100, 'lose', 0, 0, '2024-03-03 12:00:00.123456+00', '01a2ae50-05ae-7389-9286-291fcf95f16a');
INSERT INTO public.games_bet VALUES (14, 1, 'play', 100, 'push', 100, 0, '2024-03-03 12:00:00.123456+00', '01a2ae50-0d3b-7932-8765-408e35345668');
INSERT INTO public.games_bet VALUES (13, 1, 'ante', 100, 'win', 200, 0, '2024-03-03 12:00:00.123456+00', '01a2ae50-0d3b-7932-8765-408e35345668');
INSERT INTO public.games_bet VALUES (15, 1, 'ante', 100, NULL, NULL, NULL, NULL, '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862');
INSERT INTO public.games_bet VALUES (16, 1, 'pairplus', 100, 'lose', 0, 0, '2024-03-03 12:00:00.123456+00', '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862');
INSERT INTO public.games_bet VALUES (17, 1, 'pairplus', 400, 'lose', 0, 0, '2024-03-03 12:01:00.123456+00', '01a2ae50-11fd-764f-b81a-88f812e7b480');
INSERT INTO public.games_bet VALUES (18, 1, 'ante', 100, NULL, NULL, NULL, NULL, '01a2ae50-1b7d-7109-96b4-ad36e605862a');
INSERT INTO public.games_bet VALUES (19, 1, 'pairplus', 100, 'lose', 0, 0, '2024-03-03 13:01:00.123456+00', '01a2ae50-1b7d-7109-96b4-ad36e605862a');
INSERT INTO public.games_bet VALUES (20, 2, 'ante', 100, NULL, NULL, NULL, NULL, '01a2ae50-1f2f-7fa2-a88f-a5ac49cdf4f6');
INSERT INTO public.games_bet VALUES (21, 5, 'ante', 200, NULL, NULL, NULL, NULL, '01a2ae50-1f2f-7fa2-a88f-a5ac49cdf4f6');
INSERT INTO public.games_bet VALUES (22, 2, 'play', 100, NULL, NULL, NULL, NULL, '01a2ae50-1f2f-7fa2-a88f-a5ac49cdf4f6');
INSERT INTO public.games_bet VALUES (23, 1, 'bet', 100, NULL, NULL, NULL, NULL, '01a2ae50-204c-752e-abb4-3f72389ba2e8');
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', 'ec046d0bf4c55171e8651e028f9eab5fd13f750847e300d458b2f7d4e5ba0918', '8debb4a6787a16ab3f5f28e8651dccc14a40ba1a4da297d0d483798d5e60d567', '01a2ae50-0ef0-71d3-883a-44410868397b', 1);
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', 'a2003cbb16bdbc1308fe2100e95978506945f89ec2b1499ca4c9c580be448d92', 'd80ac7a036c37998f6ee81e2c483f5e7885f9b122e4d07b659fb49f35c392f76', '01a2ae50-19e9-7535-a421-f0bb8b91ac33', 1);
INSERT INTO public.games_nextseed VALUES ('443a0e6fc975450b', '1ec71c9b9aeed5bb01c305f94b4fb34ff1d59130349400fc3f97d8463e1b5812', '3fae3b9b58e8db286860f28e5b27d4c78b99dcd8d7e6642337cefc606e5bbddb', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 8);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'b613629473a3c8184590f1a987d1642d8fa9bc5d64b4b7a50fb9779236f468c1', 'f949073e0aeee9c075ce7b4696c9e745c9ecd6520d90f734a29c3ff3a6ead44d', '01a2ae50-0161-74ce-bfd7-134529c75b88', 'größer "7" 🎲', '7f33cac6ba7d124c8dae82cf9d465b2a0fda24bc1a7c869461f11a9af32e12c8', '{"boxes": [{"box": 1, "hand": "queen_high", "cards": ["9d", "Qh", "4s"], "decision": "fold"}, {"box": 3, "hand": "ace_high", "cards": ["6h", "Js", "Ad"], "decision": "call"}], "dealer": {"hand": "ace_high", "cards": ["7s", "Tc", "As"], "qualifies": true}}', '[]', 0, '[{"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 1, "action": "fold"}, {"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 3, "action": "call"}]', 'deal-1', '43758f5e3ccc9362a0e4b017daac9ba6b930bb7197245f0f693587e48dabed2a', '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-01 12:00:00+00', 'USD', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 2, 6);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', '8c59062625624db4417dd4bdbc8a0950a216969ccab8bc13f4a8489a181c86bf', 'b173d340397b69fa54429583b96484abafefdd4dc1acd40bdef9b5c086f49dfa', '01a2ae50-0d3b-7932-8765-408e35345668', '', '2b0216b444ce091198c9b88121a9278e93d10ab8b350bd486ab2a4aa4ce09492', '{"boxes": [{"box": 1, "hand": "queen_high", "cards": ["7h", "Qc", "6h"], "decision": "call"}], "dealer": {"hand": "nothing", "cards": ["9c", "5h", "Tc"], "qualifies": false}}', '[]', 0, '[{"at": "2024-03-03T12:00:00.123456+00:00", "by": "player", "box": 1, "action": "call"}]', NULL, NULL, '2024-03-03 12:00:00.123456+00', '2024-03-04 12:00:00.123456+00', '2024-03-03 12:00:00.123456+00', 'FUN', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 2, 6);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'a0e64c8cc14329a75e5da67d9c8d9f77b0564796b2a7ca17b6a7b21f7a42822f', 'eab3d28ec25bd18fe38a0858832db2a5a8a39314112f6abae466ec9cb3f7632d', '01a2ae50-0249-7baf-b94d-00413c081863', '', '479a55b88bbe8275360b3e9cbb537f770b5875c0da7c796f2f4433593935af97', '{"boxes": [{"box": 1, "hand": "ace_high", "cards": ["Ah", "Qc", "2d"], "decision": "call"}, {"box": 3, "hand": "pair", "cards": ["8h", "9d", "9c"], "decision": "call"}], "dealer": {"hand": "king_high", "cards": ["9h", "Kh", "Td"], "qualifies": true}}', '[]', 0, '[{"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 1, "action": "call"}, {"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 3, "action": "call"}]', 'rebet-1', 'd9e2945d6f2c6577fdfee929e1f1dd2ed92c3db134064009cb0cbceb9975ea3a', '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-01 12:00:00+00', 'USD', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 2, 6);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', 'ef170f8d6b9dac063a5bdd23f5bb2d297feba979ccbf03005875fef2529bbb12', 'bcafdad68a0ea07af899a1571c933ebe9fed886945eacdd5f83dd44639288f88', '01a2ae50-0502-7b94-a0ab-bfa41a989fc4', '', '5ad1eef7826f144c70ae262838d2fa9d611fb6fb7cf81645a9a2f4ed2dbc50e6', '{"odds": 2, "cards": ["7c", "Js", "As"], "spread": 3, "decision": "raise"}', '[]', 0, '[{"at": "2024-03-01T12:00:00+00:00", "by": "player", "box": 1, "action": "raise"}]', NULL, NULL, '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-01 12:00:00+00', 'FUN', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 1, 1);
INSERT INTO public.games_round VALUES ('08bf93c125be60f9', '96f04a7a1e15ce219b8516960a38e24e9cd7dfd76a6fb2bffabb52bf502da3a5', 'b1c5e32e5aeedba3768f6bbdc1f1a3ba898ae3524635acb0b382129865a3ecbc', '01a2ae50-05ae-7389-9286-291fcf95f16a', '', '8aec543f1280cf535edc8a15aa920f8f373532b6c0dbe5ddb3da8013a84fbc97', '{"boxes": [{"box": 1, "hand": "pair", "cards": ["Jd", "Kh", "Kc"], "decision": "fold"}], "dealer": {"hand": "ace_high", "cards": ["Ad", "2h", "7h"], "qualifies": true}}', '[]', 0, '[{"at": "2024-03-03T12:00:00.123456+00:00", "by": "time_limit", "box": 1, "action": "fold"}]', NULL, NULL, '2024-03-01 12:00:00+00', '2024-03-02 12:00:00+00', '2024-03-03 12:00:00.123456+00', 'FUN', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '42e62f2ef9fef805726968682cc0e4b7d28262f7f39dc2393ff1fb02bdfaf030', 'b715ab51c6496e34fc8badeed63c1088a1e522fc136f54935aab408997d86297', '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862', '', 'dd952da386beba0d129799d392e6a057e97e8bba47a81829e990c3835b4f2d65', '{"boxes": [{"box": 1, "hand": "king_high", "cards": ["7c", "Ks", "6c"], "decision": null}], "dealer": null}', '[]', 0, '[]', NULL, NULL, '2024-03-03 12:00:00.123456+00', '2024-03-04 12:00:00.123456+00', '2024-03-03 12:01:00.123456+00', 'FUN', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '22042a0dd45d580dd95683475c78f75211fed50aeb6416260566eea8c4998805', '9f0ef8738c6f79770aec0a32fde55d18bdc37887e29f2d93ba1421d9944ea2c5', '01a2ae50-11fd-764f-b81a-88f812e7b480', '', '882448030a1e6ef2dac6de415f4615c36c20c85892a03c558be6079c7afbb7fd', '{"boxes": [{"box": 1, "hand": "queen_high", "cards": ["4c", "Qc", "9d"], "decision": null}], "dealer": {"hand": "straight", "cards": ["4s", "3d", "2s"], "qualifies": true}}', '[]', 0, '[]', NULL, NULL, '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '2024-03-03 12:01:00.123456+00', 'USD', '01a2ae50-0ef0-71d3-883a-44410868397b', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', '09f0033a6aa14150321ef4bf78a0a026dd5ab8ebad396e048abc9c593f380997', 'bc44137c3d6228c18065c3ee233db069d166db5ffea7e2ef207c0482ee2fe210', '01a2ae50-1b7d-7109-96b4-ad36e605862a', '', NULL, '{"boxes": [{"box": 1, "hand": "ace_high", "cards": ["Js", "8h", "Ac"], "decision": null}], "dealer": null}', '[{"box": 1, "cost": 100, "action": "call"}, {"box": 1, "cost": 0, "action": "fold"}]', 100, '[]', NULL, NULL, '2024-03-03 13:01:00.123456+00', '2024-03-04 13:01:00.123456+00', NULL, 'FUN', '01a2ae50-19e9-7535-a421-f0bb8b91ac33', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', 'a50528cf342712081ab31f5c9166b98302639edfde1acdc903508830bcb1b536', 'bfdd0cbf05920105c5cbb6ffb0903081681338b3e8fb7d8003db79de22282668', '01a2ae50-1f2f-7fa2-a88f-a5ac49cdf4f6', '', NULL, '{"boxes": [{"box": 2, "hand": "pair", "cards": ["4h", "9h", "9d"], "decision": "call"}, {"box": 5, "hand": "ace_high", "cards": ["Jc", "Qh", "As"], "decision": null}], "dealer": null}', '[{"box": 5, "cost": 200, "action": "call"}, {"box": 5, "cost": 0, "action": "fold"}]', 200, '[{"at": "2024-03-03T13:01:00.123456+00:00", "by": "player", "box": 2, "action": "call"}]', 'deal-2', '610ac8d440e769a0d0a936d42720642462158f7f81db23bd58d1a709afed30e6', '2024-03-03 13:01:00.123456+00', '3023-07-05 13:01:00.123456+00', NULL, 'FUN', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 2, 6);
INSERT INTO public.games_round VALUES ('443a0e6fc975450b', 'cd0572c33535f4981b9274d532ffcd17e30ae25ee983a949f413b8aa5ae80f22', '647e01d9d2a401c62d43e8d53767fe90118132dce34114b0199d2886226d488f', '01a2ae50-204c-752e-abb4-3f72389ba2e8', '', NULL, '{"odds": 1, "cards": ["Kh", "4h"], "spread": 8, "decision": null}', '[{"box": 1, "cost": 100, "action": "raise"}, {"box": 1, "cost": 0, "action": "call"}]', 100, '[]', NULL, NULL, '2024-03-03 13:01:00.123456+00', '3023-07-05 13:01:00.123456+00', NULL, 'FUN', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 3, 1);
INSERT INTO public.games_ruleset VALUES (1, 'Red Dog, house rules', 'red-dog', '{"decks": 6, "spread_pays": {"1": 5, "2": 4, "3": 2, "4": 1, "5": 1, "6": 1, "7": 1, "8": 1, "9": 1, "10": 1, "11": 1}, "three_of_a_kind_pays": 11}', '2024-03-01 12:00:00+00', '{"bet": "17533/626665"}');
INSERT INTO public.games_ruleset VALUES (2, 'Three Card Poker, house rules', 'three-card-poker', '{"pairplus_pays": {"pair": 1, "flush": 4, "straight": 5, "straight_flush": 40, "three_of_a_kind": 20}, "ante_bonus_pays": {"straight": 1, "straight_flush": 4, "three_of_a_kind": 3}, "ante_bonus_when_beaten": true}', '2024-03-01 12:00:00+00', '{"ante": "778809/20358520", "pairplus": "438/5525"}');
INSERT INTO public.games_ruleset VALUES (3, 'One deck', 'red-dog', '{"decks": 1, "spread_pays": {"1": 5, "2": 4, "3": 2, "4": 1, "5": 1, "6": 1, "7": 1, "8": 1, "9": 1, "10": 1, "11": 1}, "three_of_a_kind_pays": 11}', '2024-03-03 13:01:00.123456+00', '{"bet": "523/16575"}');
INSERT INTO public.games_table VALUES (2, 'red-dog-white-high', true, false, 0, '1 day', 1, 2);
INSERT INTO public.games_table VALUES (3, 'red-dog-vip-low', true, false, 0, '1 day', 1, 3);
INSERT INTO public.games_table VALUES (4, 'red-dog-vip-average', true, false, 0, '1 day', 1, 4);
INSERT INTO public.games_table VALUES (5, 'red-dog-vip-high', true, false, 0, '1 day', 1, 5);
INSERT INTO public.games_table VALUES (7, 'three-card-poker-white-high', true, false, 0, '1 day', 2, 2);
INSERT INTO public.games_table VALUES (8, 'three-card-poker-vip-low', true, false, 0, '1 day', 2, 3);
INSERT INTO public.games_table VALUES (9, 'three-card-poker-vip-average', true, false, 0, '1 day', 2, 4);
INSERT INTO public.games_table VALUES (10, 'three-card-poker-vip-high', true, false, 0, '1 day', 2, 5);
INSERT INTO public.games_table VALUES (6, 'three-card-poker-white-low', true, false, 0, '1 day', 2, 1);
INSERT INTO public.games_table VALUES (1, 'red-dog-white-low', true, false, 0, '1 day', 1, 1);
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
INSERT INTO public.games_void VALUES ('01a2ae50-0d3b-7932-8765-408e35345668', 'A fault at the table', 'staff:manager', '2024-03-03 12:01:00.123456+00');
INSERT INTO public.games_void VALUES ('01a2ae50-0e1d-7ad4-a704-ae3d18c7f862', 'A fault at the table', 'staff:manager', '2024-03-03 12:01:00.123456+00');
INSERT INTO public.jobs_job VALUES ('games.tasks.time_out_rounds', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('wallets.tasks.seal_ledger', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('backoffice.audit.tasks.audit_new', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('odds.tasks.watch_drift', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.jobs_job VALUES ('casino.players.tasks.clear_expired', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:01:00.123456+00', '');
INSERT INTO public.odds_bookmark VALUES (1, 43, 2);
INSERT INTO public.odds_tally VALUES (2, 1, '200', '0', 166.87959276487436, 66218.90317432214, 1300, false, 'FUN', 1);
INSERT INTO public.odds_tally VALUES (3, 2, '300', '300', 67.19165735033786, 42995.3231709761, 900, false, 'FUN', 2);
INSERT INTO public.odds_tally VALUES (1, 3, '1600', '2100', 1522.8108231836106, 1966069.4868909572, 16400, false, 'USD', 2);
INSERT INTO public.otp_totp_totpdevice VALUES (1, '', true, '7bdb4dfed40035141d8bee650cdfbbb6900bd9f9', 30, 0, 6, 1, 0, -1, 2, 0, NULL, '2024-03-01 12:00:00+00', NULL);
INSERT INTO public.players_attempts VALUES ('15cadfb2055c3321b4a7c5fcb5c59138a7c20b34305be0d81b14ed14484dbbcf', 1, 1798224405);
INSERT INTO public.players_attempts VALUES ('5cb01652e9d4c3a822628b8cb5cad545ebe438dfbcb8533942aea3079556bb53', 0, 1798221706);
INSERT INTO public.players_event VALUES (1, '2024-03-01 12:00:00+00', 'operator_key_created', 'system', 'operator:cashier (key 1)', '', NULL, NULL, NULL);
INSERT INTO public.players_event VALUES (2, '2024-03-01 12:00:00+00', 'player_created', 'player', '', '', NULL, '{"vip": false}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (3, '2024-03-01 12:00:00+00', 'deposit', 'operator:cashier (key 1)', 'Deposit-1', '', '{"balance": "0.00 USD"}', '{"entry": 2, "amount": "200.00 USD", "balance": "200.00 USD"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (4, '2024-03-01 12:00:00+00', 'deposit', 'operator:cashier (key 1)', 'Deposit-2', '', '{"balance": "200.00 USD"}', '{"entry": 3, "amount": "30.00 USD", "balance": "230.00 USD"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (5, '2024-03-01 12:00:00+00', 'reversal', 'operator:cashier (key 1)', 'Deposit-2', '', '{"balance": "230.00 USD"}', '{"entry": 4, "amount": "-30.00 USD", "balance": "200.00 USD"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (6, '2024-03-01 12:00:00+00', 'withdrawal', 'operator:cashier (key 1)', 'Withdrawal-1', '', '{"balance": "200.00 USD"}', '{"entry": 5, "amount": "-12.34 USD", "balance": "187.66 USD"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (7, '2024-03-03 12:00:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (8, '2024-03-03 12:01:00.123456+00', 'void', 'staff:manager', '01a2ae50-0d3b-7932-8765-408e35345668', 'A fault at the table', '{"status": "settled", "balance": "996.00 FUN"}', '{"status": "void", "balance": "995.00 FUN"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (9, '2024-03-03 12:01:00.123456+00', 'void', 'staff:manager', '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862', 'A fault at the table', '{"status": "open", "balance": "995.00 FUN"}', '{"status": "void", "balance": "997.00 FUN"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (10, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.players_event VALUES (11, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.players_event VALUES (12, '2024-03-03 12:01:00.123456+00', 'limit_set', 'player', 'wager limit per day', '', '{"amount": null}', '{"amount": "5.00 USD"}', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.players_event VALUES (13, '2024-03-03 12:01:00.123456+00', 'limit_set', 'player', 'wager limit per day', '', '{"amount": "5.00 USD"}', '{"amount": "50.00 USD", "effective_at": "2024-03-04T12:01:00.123Z"}', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.players_event VALUES (14, '2024-03-03 12:01:00.123456+00', 'limit_set', 'operator:cashier (key 1)', 'deposit limit per day', '', '{"amount": null}', '{"amount": "25.00 USD"}', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.players_event VALUES (15, '2024-03-03 12:01:00.123456+00', 'deposit', 'operator:cashier (key 1)', 'Deposit-3', '', '{"balance": "0.00 USD"}', '{"entry": 38, "amount": "20.00 USD", "balance": "20.00 USD"}', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.players_event VALUES (16, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2ae50-1253-74bd-a29a-74d0d7f42382');
INSERT INTO public.players_event VALUES (17, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2ae50-1253-74bd-a29a-74d0d7f42382');
INSERT INTO public.players_event VALUES (18, '2024-03-03 12:01:00.123456+00', 'exclusion', 'player', '', '', '{"until": null}', '{"until": "2024-04-02T12:01:00.123Z"}', '01a2ae50-1253-74bd-a29a-74d0d7f42382');
INSERT INTO public.players_event VALUES (19, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2ae50-13a4-7eb3-bbb7-915d590ea5aa');
INSERT INTO public.players_event VALUES (20, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2ae50-13a4-7eb3-bbb7-915d590ea5aa');
INSERT INTO public.players_event VALUES (21, '2024-03-03 12:01:00.123456+00', 'exclusion', 'player', '', '', '{"until": null}', '{"until": "9999-01-01T00:00:00Z"}', '01a2ae50-13a4-7eb3-bbb7-915d590ea5aa');
INSERT INTO public.players_event VALUES (22, '2024-03-03 12:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2ae50-14f0-779c-b6a1-67384fa5c676');
INSERT INTO public.players_event VALUES (23, '2024-03-03 12:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2ae50-14f0-779c-b6a1-67384fa5c676');
INSERT INTO public.players_event VALUES (24, '2024-03-03 12:01:00.123456+00', 'player_changed', 'operator:cashier (key 1)', '', '', '{"vip": false, "status": "active"}', '{"vip": true, "status": "blocked"}', '01a2ae50-14f0-779c-b6a1-67384fa5c676');
INSERT INTO public.players_event VALUES (25, '2024-03-03 12:01:00.123456+00', 'adjustment', 'staff:manager', 'Adjustment-1', 'A correction', '{"balance": "196.66 USD"}', '{"entry": 43, "amount": "-1.50 USD", "balance": "195.16 USD"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (26, '2024-03-03 12:01:00.123456+00', 'approval_requested', 'staff:manager', 'Adjustment-2', 'A correction', NULL, '{"kind": "adjustment", "amount": "500.00 USD"}', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_event VALUES (27, '2024-03-03 13:01:00.123456+00', 'player_created', 'operator:cashier (key 1)', '', '', NULL, '{"vip": false}', '01a2ae50-19e9-7535-a421-f0bb8b91ac33');
INSERT INTO public.players_event VALUES (28, '2024-03-03 13:01:00.123456+00', 'token_issued', 'operator:cashier (key 1)', '', '', NULL, NULL, '01a2ae50-19e9-7535-a421-f0bb8b91ac33');
INSERT INTO public.players_event VALUES (29, '2024-03-03 13:01:00.123456+00', 'rule_set_created', 'staff:manager', 'One deck', '', NULL, '{"name": "One deck", "rules": {"decks": 1, "spread_pays": {"1": 5, "2": 4, "3": 2, "4": 1, "5": 1, "6": 1, "7": 1, "8": 1, "9": 1, "10": 1, "11": 1}, "three_of_a_kind_pays": 11}, "rule_set": 3, "confirmed": [], "house_edge": {"bet": "523/16575"}}', NULL);
INSERT INTO public.players_event VALUES (30, '2024-03-03 13:01:00.123456+00', 'rules_changed', 'staff:manager', 'red-dog-white-low', 'A trial', '{"name": "Red Dog, house rules", "rule_set": 1, "house_edge": {"bet": "17533/626665"}}', '{"name": "One deck", "rule_set": 3, "confirmed": [], "house_edge": {"bet": "523/16575"}}', NULL);
INSERT INTO public.players_event VALUES (31, '2024-03-03 13:01:00.123456+00', 'rules_changed', 'staff:manager', 'red-dog-white-low', 'The trial is over', '{"name": "One deck", "rule_set": 3, "house_edge": {"bet": "523/16575"}}', '{"name": "Red Dog, house rules", "rule_set": 1, "confirmed": [], "house_edge": {"bet": "17533/626665"}}', NULL);
INSERT INTO public.players_event VALUES (32, '2024-03-03 13:01:00.123456+00', 'staff_signed_in', 'staff:root', '127.0.0.1', '', NULL, NULL, NULL);
INSERT INTO public.players_operatorkey VALUES (1, 'aa3df9a51ccd8f2a2b51e69a969958f9c2d3ab2906ca954d3a5d1d52ab0bd3a4', 'cashier', '2024-03-01 12:00:00+00', NULL);
INSERT INTO public.players_player VALUES ('01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1', 'regular', 'regular', 'pbkdf2_sha256$1000000$J6KKsjEh9pc9r5S30Su24n$326LqLeCGH3JtTrP2hzeNtp7ZnoCTkxPV9Sxbtm0X8A=', NULL, false, 'active', NULL, '2024-03-01 12:00:00+00');
INSERT INTO public.players_player VALUES ('01a2ae50-0ef0-71d3-883a-44410868397b', 'limited', 'limited', '!kXkTj89CRNHEcG7N8UEcLhzvbsJh9Wcb0c1Gwbl7', NULL, false, 'active', NULL, '2024-03-03 12:01:00.123456+00');
INSERT INTO public.players_player VALUES ('01a2ae50-1253-74bd-a29a-74d0d7f42382', 'resting', 'resting', '!VIuR5Z17xMjL8v9DX3Js40bgbOLOxWvBO6VOYamP', NULL, false, 'active', '2024-04-02 12:01:00.123456+00', '2024-03-03 12:01:00.123456+00');
INSERT INTO public.players_player VALUES ('01a2ae50-13a4-7eb3-bbb7-915d590ea5aa', 'excluded', 'excluded', '!sElH7bBRsFze2nsoIczCWNWkbAMLO8DEYBJdLA1b', NULL, false, 'active', '9999-01-01 00:00:00+00', '2024-03-03 12:01:00.123456+00');
INSERT INTO public.players_player VALUES ('01a2ae50-14f0-779c-b6a1-67384fa5c676', 'blocked', 'blocked', '!WcRADhFsCORMv1iOwiTI8ZyHlRlsSKY0SFiLsLZb', NULL, true, 'blocked', NULL, '2024-03-03 12:01:00.123456+00');
INSERT INTO public.players_player VALUES ('01a2ae50-19e9-7535-a421-f0bb8b91ac33', 'absent', 'absent', '!Jmi7BnCJdwnW2UaElpaWs7Le0qkNaWt9e56vjsW8', NULL, false, 'active', NULL, '2024-03-03 13:01:00.123456+00');
INSERT INTO public.players_staff VALUES (2, 'pbkdf2_sha256$1000000$qdCfwbfFDmOx5pIFugBgKA$H5aiQOaTqtR7xejgZf7B16X8Q8Kf0AEpaLnoD9hZDmQ=', NULL, false, 'manager', '', '', '', true, true, '2024-03-01 12:00:00+00');
INSERT INTO public.players_staff VALUES (1, 'pbkdf2_sha256$1000000$lzCraFKfIRbEKBk98vtJkN$LqCcrNt6ETjwI0Vk7vYEDXJF0Qjtm4BL5DodQaQQYqs=', '2024-03-03 13:01:00.123456+00', true, 'root', '', '', '', true, true, '2024-03-01 12:00:00+00');
INSERT INTO public.players_staff_groups VALUES (1, 2, 3);
INSERT INTO public.players_token VALUES (2, '916b7eb5250cf1d26ebc58e4b5fc9d7ad4db1fb8f65f07a8a2ac363b84e2c0cf', 'bearer', '2024-03-03 12:00:00.123456+00', '2024-03-04 12:00:00.123456+00', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.players_token VALUES (4, '069e365f69326b6de3473825a57ec377e223cef85a32eff0a6203157b74c5feb', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.players_token VALUES (6, '6d3e403ff3c6077c0953c9eab05ef8f902933da24a142fc5cc6864b1cc328997', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2ae50-1253-74bd-a29a-74d0d7f42382');
INSERT INTO public.players_token VALUES (8, '4aea044415cfd7b196267165477f78dc87173a3b15cd67c1a5eb913871e7472a', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2ae50-13a4-7eb3-bbb7-915d590ea5aa');
INSERT INTO public.players_token VALUES (10, 'db675e46c13a9b3875849633dc890b4391453ccf5d6c2c74d7142023e2579605', 'bearer', '2024-03-03 12:01:00.123456+00', '2024-03-04 12:01:00.123456+00', '01a2ae50-14f0-779c-b6a1-67384fa5c676');
INSERT INTO public.players_token VALUES (12, '79350267d377aedd17686e8f797ba8d362d2c0d1523482663fd49f968c9b715c', 'bearer', '2024-03-03 13:01:00.123456+00', '2024-03-04 13:01:00.123456+00', '01a2ae50-19e9-7535-a421-f0bb8b91ac33');
INSERT INTO public.players_token VALUES (13, 'bf7c6be3b2e76fbe6219abd27293fe117c2a3c5c5b34f2e4958af3445b4d2456', 'launch_code', '2024-03-03 13:01:00.123456+00', '2024-03-03 13:03:00.123456+00', '01a2ae50-19e9-7535-a421-f0bb8b91ac33');
INSERT INTO public.wallets_checkpoint VALUES (1, 24, 'fc5045b1aaeb90cfc5f9c7a1f15d283505b01afe2eb1a10dc72dfa141699855b', '{"FUN": {"play_money": -100000, "table:red-dog-white-low": 200, "table:three-card-poker-white-low": 100}, "USD": {"cashier": -18766, "table:three-card-poker-white-low": -900}}', '', '2024-03-03 12:00:00.123456+00', '{"value": "18e07ddbd3c7a66a9309de206a4e9527a23b5f5aa8ba205fbb046eae00cc5c66afee2f838f578c16e7be4fa86c2153d5776474103007497a2fdb822e3a572500", "public_key": "3b9dbce16c93c289dcc77c5ee74236ac8ded8627e847786c666063071a9241cb"}');
INSERT INTO public.wallets_checkpoint VALUES (2, 43, 'def155cd012d7dacf1167cd7ad1f57c2d98ed71e0da129f78fc24f1d6ff9b3b4', '{"FUN": {"play_money": -500000, "table:red-dog-white-low": 200, "table:three-card-poker-white-low": 100}, "USD": {"cashier": -20766, "adjustments": 150, "table:three-card-poker-white-low": -500}}', 'c4d4b4a92a7c20b4c8ac862db01594b33dddab899b9c183a26b223c78eb4ecee', '2024-03-03 13:01:00.123456+00', '{"value": "0ef32f33e49241ee3eb4f0b3f5047507b8e92f76008e1fe74bf2fc491c7086da0218fe452d0e450250ccc563bb29a6ce4f766044432c84b43dbdb770bb00e105", "public_key": "6b482720d81175e69cee48aefc0818c9436bffdc15b756eb67b372697ba8da97"}');
INSERT INTO public.wallets_currency VALUES ('USD', 2, false, 0, 1000000);
INSERT INTO public.wallets_currency VALUES ('FUN', 2, true, 100000, NULL);
INSERT INTO public.wallets_daytotal VALUES (1, '2024-03-01', 'play_money', 'grant', '100000', 'FUN');
INSERT INTO public.wallets_daytotal VALUES (2, '2024-03-01', 'cashier', 'deposit', '23000', 'USD');
INSERT INTO public.wallets_daytotal VALUES (3, '2024-03-01', 'cashier', 'reversal', '-3000', 'USD');
INSERT INTO public.wallets_daytotal VALUES (4, '2024-03-01', 'cashier', 'withdrawal', '-1234', 'USD');
INSERT INTO public.wallets_daytotal VALUES (5, '2024-03-01', 'table:three-card-poker-white-low', 'stake', '-1200', 'USD');
INSERT INTO public.wallets_daytotal VALUES (6, '2024-03-01', 'table:three-card-poker-white-low', 'payout', '2100', 'USD');
INSERT INTO public.wallets_daytotal VALUES (7, '2024-03-01', 'table:red-dog-white-low', 'stake', '-200', 'FUN');
INSERT INTO public.wallets_daytotal VALUES (8, '2024-03-01', 'table:three-card-poker-white-low', 'stake', '-100', 'FUN');
INSERT INTO public.wallets_daytotal VALUES (9, '2024-03-03', 'table:three-card-poker-white-low', 'stake', '-400', 'FUN');
INSERT INTO public.wallets_daytotal VALUES (10, '2024-03-03', 'table:three-card-poker-white-low', 'payout', '300', 'FUN');
INSERT INTO public.wallets_daytotal VALUES (11, '2024-03-03', 'table:three-card-poker-white-low', 'reversal', '100', 'FUN');
INSERT INTO public.wallets_daytotal VALUES (12, '2024-03-03', 'play_money', 'grant', '400000', 'FUN');
INSERT INTO public.wallets_daytotal VALUES (13, '2024-03-03', 'cashier', 'deposit', '2000', 'USD');
INSERT INTO public.wallets_daytotal VALUES (14, '2024-03-03', 'table:three-card-poker-white-low', 'stake', '-400', 'USD');
INSERT INTO public.wallets_daytotal VALUES (15, '2024-03-03', 'adjustments', 'adjustment', '-150', 'USD');
INSERT INTO public.wallets_entry VALUES (1, 1, 100000, 0, 0, 0, '552df3fc4b85cb0a07545529b18bbdb9240d074cf972d808bb44248be11ddbc4', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-01 12:00:00+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (2, 1, 20000, 0, 0, 20000, '5bf8fecfb638719e398ba498b9e2c9caf727f0c9b38655fd8559e97c02aa3bc8', 'deposit', 20000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-1', '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (3, 2, 23000, 0, 0, 23000, '177499c142de03e938dd316274e1b88508f913a46e321d1c67e1e8031c8d009f', 'deposit', 3000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-2', '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (4, 3, 20000, 0, 0, 23000, 'c724fb75d3ac8cf57a3ad30578d768b1d94840ff68130dcbcffbc4a7fe8fb7ff', 'reversal', -3000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-2', '2024-03-01 12:00:00+00', 3, 2);
INSERT INTO public.wallets_entry VALUES (5, 4, 18766, 0, 0, 23000, 'b41f378f9eb3e109b96fbfcfb6a0fbbcde59275b5ade36d440f67b8947978f08', 'withdrawal', -1234, 'cashier', NULL, NULL, NULL, NULL, 'Withdrawal-1', '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (6, 5, 18666, 100, 0, 23000, 'ab01bce7cc1fc2be75a3969f387241aee81b19e1a12566126f06629ed365a4a6', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-0161-74ce-bfd7-134529c75b88', 1, 'ante', 'aec47a66725928484b37c5026f8aae7bc2f30c4a55ca7f9ec78a81e016592b77', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (7, 6, 18466, 300, 0, 23000, 'f57f8f25513c76802129811a6a199f39bd344f292073c01ecc01f5b0dce66071', 'stake', -200, 'table:three-card-poker-white-low', '01a2ae50-0161-74ce-bfd7-134529c75b88', 3, 'ante', 'aec47a66725928484b37c5026f8aae7bc2f30c4a55ca7f9ec78a81e016592b77', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (8, 7, 18416, 350, 0, 23000, '5e8636edc2eb50ae5d43d88a15ceec36ae43dfb73496078a0ba1cfe036581dfc', 'stake', -50, 'table:three-card-poker-white-low', '01a2ae50-0161-74ce-bfd7-134529c75b88', 3, 'pairplus', 'aec47a66725928484b37c5026f8aae7bc2f30c4a55ca7f9ec78a81e016592b77', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (9, 8, 18216, 550, 0, 23000, 'f600ee631942b4b358721f5a48de909d998c5b7b17806a4a7eba9a01a679ad53', 'stake', -200, 'table:three-card-poker-white-low', '01a2ae50-0161-74ce-bfd7-134529c75b88', 3, 'play', 'aec47a66725928484b37c5026f8aae7bc2f30c4a55ca7f9ec78a81e016592b77', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (10, 9, 18616, 550, 400, 23000, 'ddc975163665f80a58a784372b9c6e754f0baf535c4ae6ac2227e353ed322bbd', 'payout', 400, 'table:three-card-poker-white-low', '01a2ae50-0161-74ce-bfd7-134529c75b88', 3, 'ante', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (11, 10, 19016, 550, 800, 23000, '2247d683de782d272e8feb1407c445a6b69472897e2296296ae0697fd03670e7', 'payout', 400, 'table:three-card-poker-white-low', '01a2ae50-0161-74ce-bfd7-134529c75b88', 3, 'play', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (12, 11, 18916, 650, 800, 23000, '26fc9ba93a0a5aff9a3b6988e3daf8c9b0380f4e7aa2169955ccb61b99fd772d', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 1, 'ante', '909ba313a651815002e09f8e3dcfc9c47c67e0c07383dc328d58a7ce98bca94e', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (13, 12, 18716, 850, 800, 23000, '63f78327ec7bacef2cf8ee59c99179e3469802f58413cac33617ed6a3ca56953', 'stake', -200, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 3, 'ante', '909ba313a651815002e09f8e3dcfc9c47c67e0c07383dc328d58a7ce98bca94e', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (14, 13, 18666, 900, 800, 23000, '64123a3b49d881b28c1191ee4d6038490db434f59a18f5b5208c460446808f9a', 'stake', -50, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 3, 'pairplus', '909ba313a651815002e09f8e3dcfc9c47c67e0c07383dc328d58a7ce98bca94e', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (15, 14, 18766, 900, 900, 23000, '9267821ef87c73f9ebb84995c127e05fdf76c444989e6d8cc2ae21bcb78be288', 'payout', 100, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 3, 'pairplus', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (16, 15, 18666, 1000, 900, 23000, '505ab547984da9749cb49b09c34cd9a5ae493369b96bbe2af74eb2b127e53831', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 1, 'play', '909ba313a651815002e09f8e3dcfc9c47c67e0c07383dc328d58a7ce98bca94e', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (17, 16, 18466, 1200, 900, 23000, 'b8fb434e8737e402ccc5a39ef391c00958c3bf6146e6b79f3e6944166fee359f', 'stake', -200, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 3, 'play', '909ba313a651815002e09f8e3dcfc9c47c67e0c07383dc328d58a7ce98bca94e', NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (18, 17, 18666, 1200, 1100, 23000, 'ae44f8a50c88bf2b710adb00da7b945286fbb7afe1309fa164abbcebd719fa1e', 'payout', 200, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 1, 'ante', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (19, 18, 18866, 1200, 1300, 23000, '2e292665fff5ea027c08080d55c11adc949fae684cc2e3a5cd5ad509c673aa51', 'payout', 200, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 1, 'play', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (20, 19, 19266, 1200, 1700, 23000, '66ba36d4109eb2bd35db5aa9e69c4262ea843af7f2edef37acf89858f714ed4c', 'payout', 400, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 3, 'ante', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (21, 20, 19666, 1200, 2100, 23000, 'b300e54e52dad7a42383ac1c941415d62bf562b4ee8255988f6c53d84bd412aa', 'payout', 400, 'table:three-card-poker-white-low', '01a2ae50-0249-7baf-b94d-00413c081863', 3, 'play', NULL, NULL, '2024-03-01 12:00:00+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (22, 2, 99900, 100, 0, 0, '2ce8a4f3aaa89f60a77be61500f9cee9bf04731cd42e6c1b6783711bdf8fe7ea', 'stake', -100, 'table:red-dog-white-low', '01a2ae50-0502-7b94-a0ab-bfa41a989fc4', 1, 'bet', '4e17635b7708743821e1c482b05f7c2ae1fd362b9f0563a9ec2e1b50acb49a62', NULL, '2024-03-01 12:00:00+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (23, 3, 99800, 200, 0, 0, '0c3520b6eeb1c8861883edc343429966408520a189ed4872fa17ed462752099a', 'stake', -100, 'table:red-dog-white-low', '01a2ae50-0502-7b94-a0ab-bfa41a989fc4', 1, 'raise', '4e17635b7708743821e1c482b05f7c2ae1fd362b9f0563a9ec2e1b50acb49a62', NULL, '2024-03-01 12:00:00+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (24, 4, 99700, 300, 0, 0, 'e679d260be09156d55a540f261cdb0f879518c7eedae4f672a1efb20bf547cc3', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-05ae-7389-9286-291fcf95f16a', 1, 'ante', '19d85594943f717b2cf109a1e41f079c04f48379225bc4780b166bedd19c2dd8', NULL, '2024-03-01 12:00:00+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (25, 5, 99600, 400, 0, 0, '82ce7d4c2930a6989d6d11c65a73f87c5b04643a913f9d8bb9763ad4045b3a2f', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'ante', '72ce9efa4aa4cf82fa85354964ac194b185872a7215b00c8dc997809d3849cc4', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (26, 6, 99500, 500, 0, 0, 'bb245ba05ab73b52b6c57b672db2bfa6ef78990f0c8b9f0ff3a150268a3cfdd6', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'play', '72ce9efa4aa4cf82fa85354964ac194b185872a7215b00c8dc997809d3849cc4', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (27, 7, 99700, 500, 200, 0, '0adf32c99e06dea3786d2777b155af8243c087b086a478f94196b5386f28b24b', 'payout', 200, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'ante', NULL, NULL, '2024-03-03 12:00:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (28, 8, 99800, 500, 300, 0, '3c1fce446d1befc5503ad4fa6cd89a20dd94f036bb4a9415e93c936145af2517', 'payout', 100, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'play', NULL, NULL, '2024-03-03 12:00:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (29, 9, 99700, 600, 300, 0, 'b8701f11c4417d4bfc5f70977e5e153b722e5701224e373b3d7842291e3a802e', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862', 1, 'ante', '1b49766caea6bcc78e7b897ba8df0e8db99557557925b065741f274b38920f49', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (30, 10, 99600, 700, 300, 0, '463e6751d93896ad5ea63f44563b4c473e90e33460ff8c569951c60b2706e6cc', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862', 1, 'pairplus', '1b49766caea6bcc78e7b897ba8df0e8db99557557925b065741f274b38920f49', NULL, '2024-03-03 12:00:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (31, 11, 99700, 700, 300, 0, '8bd236cc4bbbeed49a22bd356d239a33d69d117fc4fdda8c83828c0b55e7a6ce', 'reversal', 100, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 25, 1);
INSERT INTO public.wallets_entry VALUES (32, 12, 99800, 700, 300, 0, 'f12705f734cd5f6daad8d64715f4623b2fe86f962e4ef233492495a9a2a5011c', 'reversal', 100, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', 26, 1);
INSERT INTO public.wallets_entry VALUES (33, 13, 99600, 700, 100, 0, '1f52685063aedb8db76eb9ee85e751764ce3d2debc2d004318bd46c2740e60b5', 'reversal', -200, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 27, 1);
INSERT INTO public.wallets_entry VALUES (34, 14, 99500, 700, 0, 0, 'eb8572b5cecd937deb3110a6fbc696bd52b63a21ce143637d43bb6e660a630c5', 'reversal', -100, 'table:three-card-poker-white-low', '01a2ae50-0d3b-7932-8765-408e35345668', 1, 'play', NULL, NULL, '2024-03-03 12:01:00.123456+00', 28, 1);
INSERT INTO public.wallets_entry VALUES (35, 15, 99600, 700, 0, 0, 'c824b6eae4f98392396956db6dd0ab9cc6b4d4da02a23bede0c0f6cf5bbf42a6', 'reversal', 100, 'table:three-card-poker-white-low', '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862', 1, 'ante', NULL, NULL, '2024-03-03 12:01:00.123456+00', 29, 1);
INSERT INTO public.wallets_entry VALUES (36, 16, 99700, 700, 0, 0, '30c953b13dd0051949d1270c85db6988da3950d4cbb281d5e13bb7ca98aced79', 'reversal', 100, 'table:three-card-poker-white-low', '01a2ae50-0e1d-7ad4-a704-ae3d18c7f862', 1, 'pairplus', NULL, NULL, '2024-03-03 12:01:00.123456+00', 30, 1);
INSERT INTO public.wallets_entry VALUES (37, 1, 100000, 0, 0, 0, 'c0c3edf5c5019515511927db6658d595713d67f8cdaef54f54efb2113690f32b', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 3);
INSERT INTO public.wallets_entry VALUES (38, 1, 2000, 0, 0, 2000, '7b9ba3a26cadf334afbd050b3cee5f78f76f1862d6a45c6f34eba57ab18f4bae', 'deposit', 2000, 'cashier', NULL, NULL, NULL, NULL, 'Deposit-3', '2024-03-03 12:01:00.123456+00', NULL, 4);
INSERT INTO public.wallets_entry VALUES (39, 2, 1600, 400, 0, 2000, '8adf18b45caa293b816891afe3717bad5c34b8c5d53ae21c81047ee8bef0d8d4', 'stake', -400, 'table:three-card-poker-white-low', '01a2ae50-11fd-764f-b81a-88f812e7b480', 1, 'pairplus', 'a8c9f6261df2fa08fb57ac52f186d2b957d75b05b4083e3e1efa1c6dfd9fbe3a', NULL, '2024-03-03 12:01:00.123456+00', NULL, 4);
INSERT INTO public.wallets_entry VALUES (40, 1, 100000, 0, 0, 0, '060315a06641cbb33d9def8bec14f937444c6eeed4e1f287a9d91ae1194718c8', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 5);
INSERT INTO public.wallets_entry VALUES (41, 1, 100000, 0, 0, 0, '4ebf616498977cc44544c4503dcc4f01c5f57dab8d2e7ffa6a7deab3aa2e68aa', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 7);
INSERT INTO public.wallets_entry VALUES (42, 1, 100000, 0, 0, 0, '91f492fdc219e349a77139131b70f363ff8f02a23cd8e4c90b98cbbbea3d4d0d', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 12:01:00.123456+00', NULL, 9);
INSERT INTO public.wallets_entry VALUES (43, 21, 19516, 1200, 2100, 23000, '6ee3d714f220ab7adbf0f23eaeca5f04baeab236a788d3ebb4041097b1a119b3', 'adjustment', -150, 'adjustments', NULL, NULL, NULL, NULL, 'Adjustment-1', '2024-03-03 12:01:00.123456+00', NULL, 2);
INSERT INTO public.wallets_entry VALUES (44, 1, 100000, 0, 0, 0, '40a80e623976e2612a50a5827dd9a7080758557777461def8ebf2f82a2457d35', 'grant', 100000, 'play_money', NULL, NULL, NULL, NULL, NULL, '2024-03-03 13:01:00.123456+00', NULL, 11);
INSERT INTO public.wallets_entry VALUES (45, 2, 99900, 100, 0, 0, 'bba31688edddb64ef29675874ddfbd7841a75d3889a08fa5c5b2c5a57a4fe914', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-1b7d-7109-96b4-ad36e605862a', 1, 'ante', 'de9a612413327fd2c6b752ef8893dea701aca6e8da3ffaaac727611695fdd1e8', NULL, '2024-03-03 13:01:00.123456+00', NULL, 11);
INSERT INTO public.wallets_entry VALUES (46, 3, 99800, 200, 0, 0, 'd1d391eacb5e3755d81a83f6bf6c834972bb0739a49c24278f66b5ef016f9e04', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-1b7d-7109-96b4-ad36e605862a', 1, 'pairplus', 'de9a612413327fd2c6b752ef8893dea701aca6e8da3ffaaac727611695fdd1e8', NULL, '2024-03-03 13:01:00.123456+00', NULL, 11);
INSERT INTO public.wallets_entry VALUES (47, 17, 99600, 800, 0, 0, 'e0d02044900c9283b1809ab06f4bd0412953e31e63aaab3418bd6a7e17e99e62', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-1f2f-7fa2-a88f-a5ac49cdf4f6', 2, 'ante', '89c52f252b3d106cc2a3eb23124479e66775b3483f9e865d2e6fb8c3b282df96', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (48, 18, 99400, 1000, 0, 0, 'd4c56f4f6f51ae95443c75200745d29e93fb3e90453ed7a3dc1e4a74ec89bdb3', 'stake', -200, 'table:three-card-poker-white-low', '01a2ae50-1f2f-7fa2-a88f-a5ac49cdf4f6', 5, 'ante', '89c52f252b3d106cc2a3eb23124479e66775b3483f9e865d2e6fb8c3b282df96', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (49, 19, 99300, 1100, 0, 0, '0450b9cda0f3546c1d999159247012c1a4dd634498f13e1f17458a454ba9ddf1', 'stake', -100, 'table:three-card-poker-white-low', '01a2ae50-1f2f-7fa2-a88f-a5ac49cdf4f6', 2, 'play', '89c52f252b3d106cc2a3eb23124479e66775b3483f9e865d2e6fb8c3b282df96', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1);
INSERT INTO public.wallets_entry VALUES (50, 20, 99200, 1200, 0, 0, 'ed983872f3be58642cfd92434a1147148bd8f8fec14e624a836f31b89d3158eb', 'stake', -100, 'table:red-dog-white-low', '01a2ae50-204c-752e-abb4-3f72389ba2e8', 1, 'bet', '7945afb6c1621111322b5c53c51cdc0680737a305ef71e9ad5afbe9c54890285', NULL, '2024-03-03 13:01:00.123456+00', NULL, 1);
INSERT INTO public.wallets_limit VALUES (1, 'wager', 'day', 'player', 500, 5000, '2024-03-04 12:01:00.123456+00', 'USD', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.wallets_limit VALUES (2, 'deposit', 'day', 'house', 2500, NULL, NULL, 'USD', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.wallets_seal VALUES (1, '552df3fc4b85cb0a', 1);
INSERT INTO public.wallets_seal VALUES (2, '5bf8fecfb638719e', 2);
INSERT INTO public.wallets_seal VALUES (3, '177499c142de03e9', 3);
INSERT INTO public.wallets_seal VALUES (4, 'c724fb75d3ac8cf5', 4);
INSERT INTO public.wallets_seal VALUES (5, 'b41f378f9eb3e109', 5);
INSERT INTO public.wallets_seal VALUES (6, 'ab01bce7cc1fc2be', 6);
INSERT INTO public.wallets_seal VALUES (7, 'f57f8f25513c7680', 7);
INSERT INTO public.wallets_seal VALUES (8, '5e8636edc2eb50ae', 8);
INSERT INTO public.wallets_seal VALUES (9, 'f600ee631942b4b3', 9);
INSERT INTO public.wallets_seal VALUES (10, 'ddc975163665f80a', 10);
INSERT INTO public.wallets_seal VALUES (11, '2247d683de782d27', 11);
INSERT INTO public.wallets_seal VALUES (12, '26fc9ba93a0a5aff', 12);
INSERT INTO public.wallets_seal VALUES (13, '63f78327ec7bacef', 13);
INSERT INTO public.wallets_seal VALUES (14, '64123a3b49d881b2', 14);
INSERT INTO public.wallets_seal VALUES (15, '9267821ef87c73f9', 15);
INSERT INTO public.wallets_seal VALUES (16, '505ab547984da974', 16);
INSERT INTO public.wallets_seal VALUES (17, 'b8fb434e8737e402', 17);
INSERT INTO public.wallets_seal VALUES (18, 'ae44f8a50c88bf2b', 18);
INSERT INTO public.wallets_seal VALUES (19, '2e292665fff5ea02', 19);
INSERT INTO public.wallets_seal VALUES (20, '66ba36d4109eb2bd', 20);
INSERT INTO public.wallets_seal VALUES (21, 'b300e54e52dad7a4', 21);
INSERT INTO public.wallets_seal VALUES (22, '2ce8a4f3aaa89f60', 22);
INSERT INTO public.wallets_seal VALUES (23, '0c3520b6eeb1c886', 23);
INSERT INTO public.wallets_seal VALUES (24, 'e679d260be09156d', 24);
INSERT INTO public.wallets_seal VALUES (25, '82ce7d4c2930a698', 25);
INSERT INTO public.wallets_seal VALUES (26, 'bb245ba05ab73b52', 26);
INSERT INTO public.wallets_seal VALUES (27, '0adf32c99e06dea3', 27);
INSERT INTO public.wallets_seal VALUES (28, '3c1fce446d1befc5', 28);
INSERT INTO public.wallets_seal VALUES (29, 'b8701f11c4417d4b', 29);
INSERT INTO public.wallets_seal VALUES (30, '463e6751d93896ad', 30);
INSERT INTO public.wallets_seal VALUES (31, '8bd236cc4bbbeed4', 31);
INSERT INTO public.wallets_seal VALUES (32, 'f12705f734cd5f6d', 32);
INSERT INTO public.wallets_seal VALUES (33, '1f52685063aedb8d', 33);
INSERT INTO public.wallets_seal VALUES (34, 'eb8572b5cecd937d', 34);
INSERT INTO public.wallets_seal VALUES (35, 'c824b6eae4f98392', 35);
INSERT INTO public.wallets_seal VALUES (36, '30c953b13dd00519', 36);
INSERT INTO public.wallets_seal VALUES (37, 'c0c3edf5c5019515', 37);
INSERT INTO public.wallets_seal VALUES (38, '7b9ba3a26cadf334', 38);
INSERT INTO public.wallets_seal VALUES (39, '8adf18b45caa293b', 39);
INSERT INTO public.wallets_seal VALUES (40, '060315a06641cbb3', 40);
INSERT INTO public.wallets_seal VALUES (41, '4ebf616498977cc4', 41);
INSERT INTO public.wallets_seal VALUES (42, '91f492fdc219e349', 42);
INSERT INTO public.wallets_seal VALUES (43, '6ee3d714f220ab7a', 43);
INSERT INTO public.wallets_sealer VALUES (1, '605a2d0f', 43, 43, 24, 24, 978);
INSERT INTO public.wallets_wallet VALUES (3, 1, 100000, 0, 0, 0, 'c0c3edf5c5019515511927db6658d595713d67f8cdaef54f54efb2113690f32b', 0, 'FUN', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.wallets_wallet VALUES (4, 2, 1600, 400, 0, 2000, '8adf18b45caa293b816891afe3717bad5c34b8c5d53ae21c81047ee8bef0d8d4', 0, 'USD', '01a2ae50-0ef0-71d3-883a-44410868397b');
INSERT INTO public.wallets_wallet VALUES (5, 1, 100000, 0, 0, 0, '060315a06641cbb33d9def8bec14f937444c6eeed4e1f287a9d91ae1194718c8', 0, 'FUN', '01a2ae50-1253-74bd-a29a-74d0d7f42382');
INSERT INTO public.wallets_wallet VALUES (6, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2ae50-1253-74bd-a29a-74d0d7f42382');
INSERT INTO public.wallets_wallet VALUES (7, 1, 100000, 0, 0, 0, '4ebf616498977cc44544c4503dcc4f01c5f57dab8d2e7ffa6a7deab3aa2e68aa', 0, 'FUN', '01a2ae50-13a4-7eb3-bbb7-915d590ea5aa');
INSERT INTO public.wallets_wallet VALUES (8, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2ae50-13a4-7eb3-bbb7-915d590ea5aa');
INSERT INTO public.wallets_wallet VALUES (9, 1, 100000, 0, 0, 0, '91f492fdc219e349a77139131b70f363ff8f02a23cd8e4c90b98cbbbea3d4d0d', 0, 'FUN', '01a2ae50-14f0-779c-b6a1-67384fa5c676');
INSERT INTO public.wallets_wallet VALUES (10, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2ae50-14f0-779c-b6a1-67384fa5c676');
INSERT INTO public.wallets_wallet VALUES (2, 21, 19516, 1200, 2100, 23000, '6ee3d714f220ab7adbf0f23eaeca5f04baeab236a788d3ebb4041097b1a119b3', 0, 'USD', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
INSERT INTO public.wallets_wallet VALUES (12, 0, 0, 0, 0, 0, '', 0, 'USD', '01a2ae50-19e9-7535-a421-f0bb8b91ac33');
INSERT INTO public.wallets_wallet VALUES (11, 3, 99800, 200, 0, 0, 'd1d391eacb5e3755d81a83f6bf6c834972bb0739a49c24278f66b5ef016f9e04', 100, 'FUN', '01a2ae50-19e9-7535-a421-f0bb8b91ac33');
INSERT INTO public.wallets_wallet VALUES (1, 20, 99200, 1200, 0, 0, 'ed983872f3be58642cfd92434a1147148bd8f8fec14e624a836f31b89d3158eb', 500, 'FUN', '01a2ae4f-f98b-79e9-bff9-efcfbf2e1fc1');
SELECT pg_catalog.setval('public.audit_auditrun_id_seq', 2, true);
SELECT pg_catalog.setval('public.audit_finding_id_seq', 1, false);
SELECT pg_catalog.setval('public.auth_group_id_seq', 4, true);
SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 53, true);
SELECT pg_catalog.setval('public.auth_permission_id_seq', 150, true);
SELECT pg_catalog.setval('public.backoffice_moneyrequest_id_seq', 2, true);
SELECT pg_catalog.setval('public.django_admin_log_id_seq', 1, false);
SELECT pg_catalog.setval('public.django_content_type_id_seq', 37, true);
SELECT pg_catalog.setval('public.django_migrations_id_seq', 32, true);
SELECT pg_catalog.setval('public.games_bet_id_seq', 23, true);
SELECT pg_catalog.setval('public.games_closure_id_seq', 1, false);
SELECT pg_catalog.setval('public.games_ruleset_id_seq', 3, true);
SELECT pg_catalog.setval('public.games_table_id_seq', 10, true);
SELECT pg_catalog.setval('public.games_tier_id_seq', 5, true);
SELECT pg_catalog.setval('public.games_tierlimit_id_seq', 10, true);
SELECT pg_catalog.setval('public.odds_bookmark_id_seq', 1, false);
SELECT pg_catalog.setval('public.odds_tally_id_seq', 3, true);
SELECT pg_catalog.setval('public.otp_totp_totpdevice_id_seq', 1, true);
SELECT pg_catalog.setval('public.players_event_id_seq', 32, true);
SELECT pg_catalog.setval('public.players_operatorkey_id_seq', 1, true);
SELECT pg_catalog.setval('public.players_staff_groups_id_seq', 1, true);
SELECT pg_catalog.setval('public.players_staff_id_seq', 2, true);
SELECT pg_catalog.setval('public.players_staff_user_permissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.players_token_id_seq', 13, true);
SELECT pg_catalog.setval('public.wallets_daytotal_id_seq', 15, true);
SELECT pg_catalog.setval('public.wallets_entry_id_seq', 50, true);
SELECT pg_catalog.setval('public.wallets_limit_id_seq', 2, true);
SELECT pg_catalog.setval('public.wallets_sealer_id_seq', 1, true);
SELECT pg_catalog.setval('public.wallets_wallet_id_seq', 12, true);
ALTER TABLE ONLY public.audit_auditrun
    ADD CONSTRAINT audit_auditrun_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_finding
    ADD CONSTRAINT audit_finding_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_openround
    ADD CONSTRAINT audit_openround_pkey PRIMARY KEY (round);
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
ALTER TABLE ONLY public.wallets_entry
    ADD CONSTRAINT chain_never_forks UNIQUE (wallet_id, number);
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
ALTER TABLE ONLY public.odds_tally
    ADD CONSTRAINT one_tally_per_currency UNIQUE (rule_set_id, currency_id);
ALTER TABLE ONLY public.wallets_daytotal
    ADD CONSTRAINT one_total_a_day UNIQUE (day, currency_id, house_account, kind);
ALTER TABLE ONLY public.wallets_wallet
    ADD CONSTRAINT one_wallet_per_currency UNIQUE (player_id, currency_id);
ALTER TABLE ONLY public.otp_totp_totpdevice
    ADD CONSTRAINT otp_totp_totpdevice_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_attempts
    ADD CONSTRAINT players_attempts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.players_event
    ADD CONSTRAINT players_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_operatorkey
    ADD CONSTRAINT players_operatorkey_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.players_operatorkey
    ADD CONSTRAINT players_operatorkey_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_player
    ADD CONSTRAINT players_player_external_id_key UNIQUE (external_id);
ALTER TABLE ONLY public.players_player
    ADD CONSTRAINT players_player_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players_player
    ADD CONSTRAINT players_player_username_key_key UNIQUE (username_key);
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
ALTER TABLE ONLY public.games_round
    ADD CONSTRAINT seed_used_once UNIQUE (commitment);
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
CREATE UNIQUE INDEX bet_staked_and_paid_once ON public.wallets_entry USING btree (round, box, spot, kind) WHERE ((kind)::text = ANY ((ARRAY['stake'::character varying, 'payout'::character varying])::text[]));
CREATE INDEX django_admin_log_content_type_id_c4bce8eb ON public.django_admin_log USING btree (content_type_id);
CREATE INDEX django_admin_log_user_id_c564eba6 ON public.django_admin_log USING btree (user_id);
CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);
CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);
CREATE INDEX entry_by_reference ON public.wallets_entry USING btree (reference) WHERE (reference IS NOT NULL);
CREATE INDEX entry_by_round ON public.wallets_entry USING btree (round);
CREATE INDEX entry_by_time ON public.wallets_entry USING btree (created_at);
CREATE INDEX entry_by_wallet_and_time ON public.wallets_entry USING btree (wallet_id, created_at, number);
CREATE UNIQUE INDEX entry_reversed_once ON public.wallets_entry USING btree (reverses_id) WHERE (reverses_id IS NOT NULL);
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
CREATE UNIQUE INDEX one_open_round_per_table ON public.games_round USING btree (player_id, table_id) WHERE (ended_at IS NULL);
CREATE INDEX otp_totp_totpdevice_user_id_0fb18292 ON public.otp_totp_totpdevice USING btree (user_id);
CREATE UNIQUE INDEX payment_made_once ON public.wallets_entry USING btree (reference) WHERE ((kind)::text = ANY ((ARRAY['deposit'::character varying, 'withdrawal'::character varying, 'adjustment'::character varying])::text[]));
CREATE INDEX players_attempts_key_6d9c4a9a_like ON public.players_attempts USING btree (key varchar_pattern_ops);
CREATE INDEX players_attempts_resets_at_f7e6e365 ON public.players_attempts USING btree (resets_at);
CREATE INDEX players_event_created_at_31968c9a ON public.players_event USING btree (created_at);
CREATE INDEX players_event_player_id_0a608f93 ON public.players_event USING btree (player_id);
CREATE INDEX players_event_subject_b49b2018 ON public.players_event USING btree (subject);
CREATE INDEX players_event_subject_b49b2018_like ON public.players_event USING btree (subject varchar_pattern_ops);
CREATE INDEX players_operatorkey_digest_9e05f70c_like ON public.players_operatorkey USING btree (digest varchar_pattern_ops);
CREATE INDEX players_player_external_id_adc34eb6_like ON public.players_player USING btree (external_id varchar_pattern_ops);
CREATE INDEX players_player_username_key_6fd6bc92_like ON public.players_player USING btree (username_key text_pattern_ops);
CREATE INDEX players_staff_groups_group_id_b2b5f8b4 ON public.players_staff_groups USING btree (group_id);
CREATE INDEX players_staff_groups_staff_id_96317fd7 ON public.players_staff_groups USING btree (staff_id);
CREATE INDEX players_staff_user_permissions_permission_id_a4ed440b ON public.players_staff_user_permissions USING btree (permission_id);
CREATE INDEX players_staff_user_permissions_staff_id_eebcdd28 ON public.players_staff_user_permissions USING btree (staff_id);
CREATE INDEX players_staff_username_2470d073_like ON public.players_staff USING btree (username varchar_pattern_ops);
CREATE INDEX players_token_digest_d225e3ed_like ON public.players_token USING btree (digest varchar_pattern_ops);
CREATE INDEX players_token_expires_at_0852e6f8 ON public.players_token USING btree (expires_at);
CREATE INDEX players_token_player_id_0172df8f ON public.players_token USING btree (player_id);
CREATE INDEX request_by_staff ON public.backoffice_moneyrequest USING btree (asked_by_id, created_at);
CREATE INDEX round_by_expiry ON public.games_round USING btree (expires_at) WHERE (ended_at IS NULL);
CREATE INDEX round_by_player ON public.games_round USING btree (player_id, id);
CREATE INDEX round_by_player_and_table ON public.games_round USING btree (player_id, table_id, id);
CREATE INDEX round_by_time ON public.games_round USING btree (created_at);
CREATE INDEX wallets_currency_code_2892e9ae_like ON public.wallets_currency USING btree (code varchar_pattern_ops);
CREATE INDEX wallets_daytotal_currency_id_3d829c18 ON public.wallets_daytotal USING btree (currency_id);
CREATE INDEX wallets_daytotal_currency_id_3d829c18_like ON public.wallets_daytotal USING btree (currency_id varchar_pattern_ops);
CREATE INDEX wallets_limit_currency_id_eb483a99 ON public.wallets_limit USING btree (currency_id);
CREATE INDEX wallets_limit_currency_id_eb483a99_like ON public.wallets_limit USING btree (currency_id varchar_pattern_ops);
CREATE INDEX wallets_wallet_currency_id_4181fde6 ON public.wallets_wallet USING btree (currency_id);
CREATE INDEX wallets_wallet_currency_id_4181fde6_like ON public.wallets_wallet USING btree (currency_id varchar_pattern_ops);
CREATE TRIGGER bet_keeps_its_stake BEFORE UPDATE ON public.games_bet FOR EACH ROW EXECUTE FUNCTION public.bet_keeps_its_stake();
CREATE TRIGGER checkpoint_never_changes BEFORE UPDATE ON public.wallets_checkpoint FOR EACH ROW EXECUTE FUNCTION public.checkpoint_never_changes();
CREATE TRIGGER currency_keeps_its_meaning BEFORE UPDATE ON public.wallets_currency FOR EACH ROW EXECUTE FUNCTION public.currency_keeps_its_meaning();
CREATE TRIGGER ended_round_never_changes BEFORE UPDATE ON public.games_round FOR EACH ROW EXECUTE FUNCTION public.ended_round_never_changes();
CREATE TRIGGER ended_round_takes_no_bet BEFORE INSERT ON public.games_bet FOR EACH ROW EXECUTE FUNCTION public.ended_round_takes_no_bet();
CREATE TRIGGER entry_follows_the_one_before BEFORE INSERT ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.entry_follows_the_one_before();
CREATE TRIGGER entry_never_changes BEFORE UPDATE ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.entry_never_changes();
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
CREATE TRIGGER players_event_never_deleted BEFORE DELETE ON public.players_event FOR EACH ROW EXECUTE FUNCTION public.players_event_never_deleted();
CREATE TRIGGER players_event_never_truncated BEFORE TRUNCATE ON public.players_event FOR EACH STATEMENT EXECUTE FUNCTION public.players_event_never_truncated();
CREATE TRIGGER request_is_decided_once BEFORE UPDATE ON public.backoffice_moneyrequest FOR EACH ROW EXECUTE FUNCTION public.request_is_decided_once();
CREATE TRIGGER reversal_mirrors_its_entry BEFORE INSERT ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.reversal_mirrors_its_entry();
CREATE TRIGGER round_keeps_its_deal BEFORE UPDATE ON public.games_round FOR EACH ROW EXECUTE FUNCTION public.round_keeps_its_deal();
CREATE TRIGGER round_names_real_rows BEFORE INSERT ON public.games_round FOR EACH ROW EXECUTE FUNCTION public.round_names_real_rows();
CREATE TRIGGER rule_set_never_changes BEFORE UPDATE ON public.games_ruleset FOR EACH ROW EXECUTE FUNCTION public.rule_set_never_changes();
CREATE TRIGGER seal_never_changes BEFORE UPDATE ON public.wallets_seal FOR EACH ROW EXECUTE FUNCTION public.seal_never_changes();
CREATE TRIGGER settled_bet_never_changes BEFORE UPDATE ON public.games_bet FOR EACH ROW EXECUTE FUNCTION public.settled_bet_never_changes();
CREATE TRIGGER table_keeps_its_game BEFORE UPDATE ON public.games_table FOR EACH ROW EXECUTE FUNCTION public.table_keeps_its_game();
CREATE TRIGGER table_keeps_its_name BEFORE UPDATE ON public.games_table FOR EACH ROW EXECUTE FUNCTION public.table_keeps_its_name();
CREATE TRIGGER void_never_changes BEFORE UPDATE ON public.games_void FOR EACH ROW EXECUTE FUNCTION public.void_never_changes();
CREATE TRIGGER wallet_keeps_its_owner BEFORE UPDATE ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallet_keeps_its_owner();
CREATE TRIGGER wallet_matches_its_last_entry BEFORE UPDATE ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallet_matches_its_last_entry();
CREATE TRIGGER wallet_starts_empty BEFORE INSERT ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallet_starts_empty();
CREATE TRIGGER wallets_checkpoint_never_deleted BEFORE DELETE ON public.wallets_checkpoint FOR EACH ROW EXECUTE FUNCTION public.wallets_checkpoint_never_deleted();
CREATE TRIGGER wallets_checkpoint_never_truncated BEFORE TRUNCATE ON public.wallets_checkpoint FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_checkpoint_never_truncated();
CREATE TRIGGER wallets_currency_never_deleted BEFORE DELETE ON public.wallets_currency FOR EACH ROW EXECUTE FUNCTION public.wallets_currency_never_deleted();
CREATE TRIGGER wallets_currency_never_truncated BEFORE TRUNCATE ON public.wallets_currency FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_currency_never_truncated();
CREATE TRIGGER wallets_entry_never_deleted BEFORE DELETE ON public.wallets_entry FOR EACH ROW EXECUTE FUNCTION public.wallets_entry_never_deleted();
CREATE TRIGGER wallets_entry_never_truncated BEFORE TRUNCATE ON public.wallets_entry FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_entry_never_truncated();
CREATE TRIGGER wallets_seal_never_deleted BEFORE DELETE ON public.wallets_seal FOR EACH ROW EXECUTE FUNCTION public.wallets_seal_never_deleted();
CREATE TRIGGER wallets_seal_never_truncated BEFORE TRUNCATE ON public.wallets_seal FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_seal_never_truncated();
CREATE TRIGGER wallets_sealer_never_deleted BEFORE DELETE ON public.wallets_sealer FOR EACH ROW EXECUTE FUNCTION public.wallets_sealer_never_deleted();
CREATE TRIGGER wallets_sealer_never_truncated BEFORE TRUNCATE ON public.wallets_sealer FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_sealer_never_truncated();
CREATE TRIGGER wallets_wallet_never_deleted BEFORE DELETE ON public.wallets_wallet FOR EACH ROW EXECUTE FUNCTION public.wallets_wallet_never_deleted();
CREATE TRIGGER wallets_wallet_never_truncated BEFORE TRUNCATE ON public.wallets_wallet FOR EACH STATEMENT EXECUTE FUNCTION public.wallets_wallet_never_truncated();
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequ_asked_by_id_f6c72518_fk_players_s FOREIGN KEY (asked_by_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequ_currency_id_b7b8ef7f_fk_wallets_c FOREIGN KEY (currency_id) REFERENCES public.wallets_currency(code) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequ_decided_by_id_56bd3932_fk_players_s FOREIGN KEY (decided_by_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.backoffice_moneyrequest
    ADD CONSTRAINT backoffice_moneyrequest_player_id_a78e162e_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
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
ALTER TABLE ONLY public.otp_totp_totpdevice
    ADD CONSTRAINT otp_totp_totpdevice_user_id_0fb18292_fk_players_staff_id FOREIGN KEY (user_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_event
    ADD CONSTRAINT players_event_player_id_0a608f93_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_groups
    ADD CONSTRAINT players_staff_groups_group_id_b2b5f8b4_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_groups
    ADD CONSTRAINT players_staff_groups_staff_id_96317fd7_fk_players_staff_id FOREIGN KEY (staff_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_user_permissions
    ADD CONSTRAINT players_staff_user_p_permission_id_a4ed440b_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_staff_user_permissions
    ADD CONSTRAINT players_staff_user_p_staff_id_eebcdd28_fk_players_s FOREIGN KEY (staff_id) REFERENCES public.players_staff(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.players_token
    ADD CONSTRAINT players_token_player_id_0172df8f_fk_players_player_id FOREIGN KEY (player_id) REFERENCES public.players_player(id) DEFERRABLE INITIALLY DEFERRED;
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
