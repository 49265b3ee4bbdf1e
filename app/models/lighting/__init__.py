"""Choosing the lamp colour that sets fruit apart from leaves."""
