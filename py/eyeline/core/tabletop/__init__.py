"""What the rule systems that have no grid share."""
