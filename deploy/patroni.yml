# For /etc/patroni/config.yml on db1. On db2 and db3, change the name and the machine's own address.
# The passwords go in /etc/patroni_env.conf: PATRONI_SUPERUSER_PASSWORD,
# PATRONI_REPLICATION_PASSWORD, PATRONI_RESTAPI_USERNAME and PATRONI_RESTAPI_PASSWORD.

scope: casino
name: db1

restapi:
  listen: 127.0.0.11:8008
  connect_address: 127.0.0.11:8008

# Not etcd3. With that, Patroni 3.0.2 lets a thawed leader take its lock back from the new one, and
# what the new one acknowledged is lost.
etcd:
  hosts: 127.0.0.11:2379,127.0.0.12:2379,127.0.0.13:2379

# Read only when the cluster is first made. Later, use `patronictl edit-config`.
bootstrap:
  # In place of step 2 of a restore in docs/restoring.md:
  # 1. On all three, the leader last, stop Patroni and move data_dir aside.
  # 2. Run `patronictl remove casino`. That forgets what `edit-config` has changed.
  # 3. On db1, uncomment the lines below, add any chosen time's options, and start Patroni.
  # 4. Once db1 leads, comment them out again, and start the other two.
  # method: pgbackrest
  # pgbackrest:
  #   command: pgbackrest --stanza=casino restore
  #   keep_existing_recovery_conf: true
  #   no_params: true
  initdb:
    - encoding: UTF8
    - locale: C.UTF-8
    - data-checksums
  dcs:
    # A leader that has been silent for ttl seconds is replaced.
    ttl: 15
    loop_wait: 2
    retry_timeout: 5
    # If only PostgreSQL crashes, fail over at once, and do not wait for its recovery.
    primary_start_timeout: 0

    # A commit returns only once the standbys have it on disk. Strict: with none, commits wait.
    synchronous_mode: true
    synchronous_mode_strict: true
    # Both count while both are up, so that the one that is further ahead takes over. With 1, the
    # other could be ahead of the new leader, and play would wait while it was rewound.
    synchronous_node_count: 2
    # A synchronous standby has all that was acknowledged, so no lag may rule it out.
    maximum_lag_on_failover: 1099511627776

    postgresql:
      # A former leader discards what it wrote alone, and follows the new one.
      use_pg_rewind: true
      parameters:
        synchronous_commit: "on"
        # Commits go on without a standby that has been silent for this long.
        wal_sender_timeout: 10s
        # Play waits for a standby to reach the new leader, so retry sooner than after 5 s.
        wal_retrieve_retry_interval: 1s
        # Keep the old rows that a report or an audit on a standby still reads.
        hot_standby_feedback: "on"
        # A standby that stays away must not fill the leader's disk.
        max_slot_wal_keep_size: 10GB

postgresql:
  listen: 127.0.0.11:5432
  connect_address: 127.0.0.11:5432
  bin_dir: /usr/lib/postgresql/15/bin
  data_dir: /var/lib/postgresql/casino
  pgpass: /var/lib/postgresql/casino.pgpass
  parameters:
    unix_socket_directories: /var/run/postgresql
    # For backups, uncomment these on all three and restart, in place of installing
    # pgbackrest-postgresql.conf. Run stanza-create and the first backup on the leader alone.
    # archive_mode: "on"
    # archive_command: pgbackrest --stanza=casino archive-push %p
    # archive_timeout: 30s
  authentication:
    superuser:
      username: postgres
    replication:
      username: replicator
  # Between machines, use hostssl and their addresses. Patroni connects as postgres, to its own
  # machine and to the other two. Let casino_owner in only from the machine that runs the migrations.
  pg_hba:
    - local all postgres peer
    - host all postgres 127.0.0.0/24 scram-sha-256
    - host all casino_owner 127.0.0.1/32 scram-sha-256
    - host all casino 127.0.0.1/32 scram-sha-256
    - host replication replicator 127.0.0.0/24 scram-sha-256

# A deposed leader needs no reset of its machine: with no standby, it can acknowledge nothing.
watchdog:
  mode: "off"
