"""What the fault test is made of: a stage that breaks, players who keep at it, and an audit."""
