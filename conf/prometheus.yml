# A Prometheus job for a fleet with one perfd on each machine.
# VictoriaMetrics takes the same file, without `rule_files`, as -promscrape.config.

global:
  scrape_interval: 15s

rule_files:
  - prometheus-rules.yml

scrape_configs:
  - job_name: perfd
    static_configs:
      - targets: ["127.0.0.1:9746"]

    # Beyond loopback, perfd wants the token that its own http.token_file holds.
    # authorization:
    #   credentials_file: /etc/prometheus/perfd.token

    # For more than a few machines, list them in files, which are read again when they change.
    # file_sd_configs:
    #   - files: [/etc/prometheus/perfd/*.yml]
