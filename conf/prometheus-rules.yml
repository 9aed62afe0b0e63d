# Example rules for the job in prometheus.yml. Each series has the labels `instance` (the machine),
# `region` (the program), `region_instance` and `user`.

groups:
  - name: perfd
    rules:
      - alert: PerfdDown
        expr: up{job="perfd"} == 0
        for: 2m
        annotations:
          summary: "perfd on {{ $labels.instance }} cannot be scraped"

      - alert: PerfdLosesHistory
        expr: increase(perfd_history_lost_total[10m]) > 0
        annotations:
          summary: "perfd on {{ $labels.instance }} cannot store samples; is its disk full?"

      # A program's series leave /metrics as soon as it ends.
      - alert: ProgramGone
        expr: >
          count by (instance, region) (perfdata_errors_total offset 15m)
          unless count by (instance, region) (perfdata_errors_total)
          and on (instance) up{job="perfd"} == 1
        for: 2m
        annotations:
          summary: "{{ $labels.region }} no longer runs on {{ $labels.instance }}"

      - alert: ProgramLosesMetrics
        expr: increase(perfdata_errors_total[10m]) > 0
        annotations:
          summary: "{{ $labels.region }} on {{ $labels.instance }}: see its perfdata.last_error"

  # These use the metrics of examples/server.c. Put your own in their place.
  - name: example-service
    rules:
      # Rates first, then sums: a restart of one process must not look like a fall of the total.
      - record: region:http_requests:rate5m
        expr: sum by (region) (rate(http_requests_total[5m]))

      # Every timer has the same bucket bounds, so buckets add up across machines.
      - record: region:http_handle_seconds:p99_5m
        expr: histogram_quantile(0.99, sum by (region, le) (rate(http_handle_seconds_bucket[5m])))

      - alert: SlowRequests
        expr: region:http_handle_seconds:p99_5m > 0.25
        for: 10m
        annotations:
          summary: "p99 of {{ $labels.region }} is {{ $value | humanizeDuration }} across the fleet"

      - alert: ManyErrors
        expr: sum by (region) (rate(http_errors_total[5m])) / region:http_requests:rate5m > 0.01
        for: 10m
        annotations:
          summary: "{{ $value | humanizePercentage }} of the requests to {{ $labels.region }} fail"
