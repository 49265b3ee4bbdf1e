"""PickDesk: a desktop console for fruit-picking robots."""
