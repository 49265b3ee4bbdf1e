"""The Rig settings page."""
