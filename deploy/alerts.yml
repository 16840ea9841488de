# For /etc/prometheus/, beside prometheus.yml, whose names of jobs it uses.
# `critical` means that play or money is at risk now. A `warning` can wait for the morning.

groups:
  - name: casino-nodes
    rules:
      - alert: CasinoNodeDown
        expr: probe_success{job="casino-probes", instance=~".*/healthz"} == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "A node fails /healthz. Restart it." }

      - alert: CasinoNodeNotReady
        expr: probe_success{job="casino-probes", instance=~".*/readyz"} == 0
        for: 1m # Longer than a failover.
        labels: { severity: critical }
        annotations: { summary: "A node cannot deal. Its /readyz says why." }

      # An average, since each failed scrape starts the wait of other alerts again.
      - alert: CasinoScrapesFailing
        expr: avg_over_time(up{job=~"casino|casino-probes"}[5m]) < 0.75
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "Prometheus often cannot read a target. Its page of targets says why." }

      - alert: CasinoUnwatched
        expr: absent(casino_audit_findings{job="casino"}) or absent(probe_success{job="casino-probes"})
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "This job gets no metrics from any node, so its other alerts cannot fire." }

      # It leaves out the monitor's own requests, which would hide errors on a quiet node.
      - alert: CasinoServerErrors
        expr: |
          sum without (method, route, status) (rate(casino_request_seconds_count{route!~"healthz|readyz|metrics", status=~"5.."}[2m]))
          / sum without (method, route, status) (rate(casino_request_seconds_count{route!~"healthz|readyz|metrics"}[2m]))
          > 0.01
        for: 4m # Longer than a failover stays in the rate.
        labels: { severity: critical }
        annotations: { summary: "Over 1% of a node's answers are 5xx." }

      - alert: CasinoSlow
        expr: |
          histogram_quantile(0.95, sum without (method, route, status) (
            rate(casino_request_seconds_bucket{route=~"api/v1/.*", route!~".*/reports/.*"}[2m])
          )) > 1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Over 5% of a node's API requests, reports aside, take more than a second." }

      - alert: CasinoLogLinesDropped
        expr: increase(casino_log_lines_dropped_total[10m]) > 0
        labels: { severity: warning }
        annotations: { summary: "A node drops log lines, since its standard error is not being read." }

      # `up` adds a 0 for each machine, so that this fires even if none answers. It does not see
      # a failed etcd, or a standby that runs but does not stream.
      - alert: CasinoClusterShort
        expr: sum by (job) (patroni_postgres_running or 0 * up{job="casino-patroni"}) < 3
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "The database has fewer than three members. With one, play stops." }

  # Every node reads these from the one database, so `max without (instance)` makes one alert of them.
  - name: casino-books
    rules:
      - alert: CasinoAuditFindings
        expr: max without (instance) (casino_audit_findings) > 0
        labels: { severity: critical }
        annotations: { summary: "The audit found something wrong. Read and acknowledge it in the admin." }

      - alert: CasinoDrift
        expr: max without (instance) (casino_drift) == 1
        labels: { severity: critical }
        annotations: { summary: "Payouts stray from the odds. See Drift tallies in the admin." }

      # A job that has never succeeded is late too, so this fires during a long first full audit.
      - alert: CasinoJobLate
        expr: max without (instance) (casino_job_late) == 1
        for: 5m
        labels: { severity: critical }
        annotations: { summary: "A job is overdue. The admin shows its error. If all are, check Celery and Redis." }

      # An abandoned round stays open for a day, and play varies by the hour, so compare with yesterday.
      - alert: CasinoOpenRoundsGrowing
        expr: max without (instance) (casino_open_rounds) > 2 * max without (instance) (casino_open_rounds offset 1d) + 100
        for: 15m
        labels: { severity: warning }
        annotations: { summary: "Over twice as many rounds await a decision as at this time yesterday." }

      - alert: CasinoWebhookBehind
        expr: max without (instance) (casino_webhook_age_seconds) > 300
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "An event has waited five minutes for its webhook. The admin shows the last failure." }

      - alert: CasinoWebhookRetired
        expr: max without (instance) (casino_webhooks_retired) > 0
        labels: { severity: warning }
        annotations: { summary: "A webhook answered 410. Its events wait until a replay." }

      - alert: CasinoTransferOverdue
        expr: max without (instance) (casino_transfer_age_seconds) > 300
        labels: { severity: critical }
        annotations: { summary: "A transfer to an operator's wallet has been unsettled for five minutes." }

      - alert: CasinoTransferStuck
        expr: max without (instance) (casino_transfers_owed{state="stuck"}) > 0
        labels: { severity: critical }
        annotations: { summary: "An owed transfer is no longer sent. Resend it, or settle it by hand." }

      # One or two failed calls would be a large share at a quiet wallet.
      - alert: CasinoWalletFailing
        expr: max without (instance) (casino_wallet_error_ratio > 0.03 and round(casino_wallet_error_ratio * casino_wallet_recent_calls) > 2)
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "Over 3% of the calls to an operator's wallet fail." }

      - alert: CasinoWalletSlow
        expr: max without (instance) (casino_wallet_latency_seconds{percentile="95"}) > 1
        for: 10m # One slow call stays in the metric for five minutes.
        labels: { severity: warning }
        annotations: { summary: "Over 5% of the calls to an operator's wallet take more than a second." }

      - alert: CasinoWitnessFailing
        expr: max without (instance) (casino_witness_failing) == 1
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "A witness does not cosign. The admin's dashboard says why." }

      - alert: CasinoWitnessSilent
        expr: max without (instance) (casino_witness_age_seconds) > 300
        for: 1m # A new witness starts at +Inf.
        labels: { severity: warning }
        annotations: { summary: "A witness has not cosigned for five minutes." }
