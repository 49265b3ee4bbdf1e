"""The workspace and its SQLite database."""
