"""Pictures and markup. Knows no rule."""
