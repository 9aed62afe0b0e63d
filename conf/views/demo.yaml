# A view of the example server: perfstat sample -n demo --view demo
#
# To make your own, copy this to ~/.config/perfdata/views/NAME.yaml.
# Rates and percentiles cover the interval of each row.
columns:
  - heading: requests
    expression: rate(http.requests)
  - heading: errors
    expression: delta(http.errors) / delta(http.requests)
    unit: ratio
  - heading: p50
    expression: http.handle:p50
  - heading: p99
    expression: http.handle:p99
  - heading: sent
    expression: rate(http.reply_size:sum)
  - heading: open
    expression: http.connections
