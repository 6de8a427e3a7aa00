"""What every other part of the service may build on."""
