"""Plumbing that knows nothing of Latin: files, the cache, threads, progress bars and tables."""
