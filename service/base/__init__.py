"""What every package needs: settings, the database, time, errors, back-off and rate limits."""
