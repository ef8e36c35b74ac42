"""The study: its training runs, the tables made from them, and the command that rebuilds them all."""
