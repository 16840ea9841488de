# For /etc/prometheus/, with alerts.yml. List every node in both of the casino's jobs.
# Prometheus and the blackbox exporter ask for no password, and listen on every address. Give each
# a --web.listen-address on loopback, in /etc/default/.

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# Without an Alertmanager, an alert is shown but nobody is told.
alerting:
  alertmanagers:
    - static_configs:
        - targets: [127.0.0.1:9093]

scrape_configs:
  - job_name: casino
    authorization:
      # What `casino create_operator_key prometheus --scope metrics` prints. Let only Prometheus read it.
      credentials_file: /etc/prometheus/casino.key
    static_configs:
      - targets: [127.0.0.1:8001]

  # These two answer in JSON, so the blackbox exporter asks them for Prometheus.
  - job_name: casino-probes
    metrics_path: /probe
    params:
      module: [http_2xx]
    static_configs:
      - targets: [http://127.0.0.1:8001/healthz, http://127.0.0.1:8001/readyz]
    relabel_configs:
      - { source_labels: [__address__], target_label: instance }
      - { source_labels: [__address__], target_label: __param_target }
      - { replacement: "127.0.0.1:9115", target_label: __address__ }

  # In a cluster, list the three database machines, each with Patroni's port, 8008.
  - job_name: casino-patroni
    static_configs:
      - targets: []
