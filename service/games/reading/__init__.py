"""From what a person wrote to commands."""
