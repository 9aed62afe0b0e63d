# What the example rules make of a program that ends, for `promtool test rules`.
rule_files: [../../conf/prometheus-rules.yml]

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="perfd",instance="a"}', values: 1x30 }
      - { series: 'perfdata_errors_total{instance="a",region="shop"}', values: 0x20 stale }
      - { series: 'perfdata_errors_total{instance="a",region="till"}', values: 0x30 }
      - { series: 'up{job="perfd",instance="b"}', values: 1x20 0x10 }
      - { series: 'perfdata_errors_total{instance="b",region="shop"}', values: 0x20 stale }
    alert_rule_test:
      - { eval_time: 20m, alertname: ProgramGone, exp_alerts: [] }
      - eval_time: 25m
        alertname: ProgramGone
        exp_alerts:
          - exp_labels: { instance: a, region: shop }
            exp_annotations: { summary: shop no longer runs on a }
      - eval_time: 25m
        alertname: PerfdDown
        exp_alerts:
          - exp_labels: { instance: b, job: perfd }
            exp_annotations: { summary: perfd on b cannot be scraped }
