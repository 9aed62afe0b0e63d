interval: 250ms
listen: "[::1]:80"
http: { token: abc, allow_unauthenticated: no, allowed_hosts: [a], max_connections: 9, timeout: 2s }
users: [root, 1000, "*"]
limits: { regions_per_user: 1, series_per_user: 2 }
discovery: { rescan: 1s, processes: on, jvms: false }
regions: { include: "a*", exclude: [b@c] }
metrics: { include: ["a.*{b=c}"], exclude: x, text: true }
history: true
data: /d
command_user: 5
retention:
  max_size: 2MiB
  tiers: [{ keep: 1m }, { every: 1s, keep: 1h }]
alerts:
  - name: a
    expr: rate(a) / 2 > 1% and t:p99 < 3ms
    window: 1m
    for: 2s
    command: [/bin/x, y]
    timeout: 1s
    forget_after: 1h
  - { name: b, on: death, region: c }
