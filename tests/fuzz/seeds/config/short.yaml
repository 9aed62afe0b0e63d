listen: unix:/s
retention: 7d
