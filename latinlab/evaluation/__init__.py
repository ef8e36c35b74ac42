"""Games and tasks that judge an embedding, one to a file."""
