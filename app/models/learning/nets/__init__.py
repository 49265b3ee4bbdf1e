"""Blocks, heads and losses that recipes are composed of."""
