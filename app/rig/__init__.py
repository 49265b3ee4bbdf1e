"""Builds a rig from its settings and watches its child processes. No Qt."""
