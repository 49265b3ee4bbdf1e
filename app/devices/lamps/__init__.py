"""Lamp drivers. None contacts its lamp until it is used."""
