"""What all rule systems share: reading files, rules and findings, steps and scenes."""
