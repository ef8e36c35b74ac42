"""Categories of words, shipped or brought by a user: reading them, and finding their words."""
