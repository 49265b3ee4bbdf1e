"""The Pick page."""
