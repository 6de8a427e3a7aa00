"""What an operator needs: logs, metrics, proxies, a check of the settings, and pruning."""
