"""The two games, the class against the model."""
