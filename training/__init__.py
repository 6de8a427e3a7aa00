"""Scripts that learn the weights which Seapost ships. They need the `dev` extra."""
