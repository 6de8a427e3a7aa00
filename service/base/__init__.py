"""What every room needs: settings, the database, time, errors, the outbox and rate limits."""
