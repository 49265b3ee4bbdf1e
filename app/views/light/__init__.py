"""The Light page, and the lamp's widgets on other pages."""
