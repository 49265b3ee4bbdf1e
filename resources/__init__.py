"""Weights, icons, translations and default settings."""
