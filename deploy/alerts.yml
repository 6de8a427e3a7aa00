# Alerting rules for Prometheus. Every web process reports the same figures, hence `max`.
groups:
  - name: seapost
    rules:
      - alert: SeapostDoesNotAnswer
        expr: absent(seapost_oldest_unsent_mail_age_seconds)
        for: 5m
      - alert: SeapostWorkerIsDead
        expr: time() - max(seapost_last_seen_timestamp_seconds{part="worker"}) > 300
      - alert: SeapostMailIsNotSent
        expr: max(seapost_oldest_unsent_mail_age_seconds) > 3600
      - alert: SeapostMailIsNotRead
        expr: max(seapost_oldest_unread_mail_age_seconds) > 300
      - alert: SeapostDeadlinesAreNotKept
        expr: max(seapost_oldest_overdue_deadline_age_seconds) > 900
      - alert: SeapostQueueStandsStill
        expr: max by (queue) (seapost_queue_in_trouble) > 0
        for: 10m
      - alert: SeapostItemIsStuck
        expr: max by (queue) (seapost_queue_stuck{queue!="webhooks"}) > 0
        for: 1h
