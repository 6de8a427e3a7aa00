"""Scripts that learn the weights which Seapost ships. `make weights` installs what they need."""
