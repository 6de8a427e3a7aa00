"""The board picture, as SVG (`drawing`) and PNG (`png`). It knows the rules, and nothing else of the service."""
