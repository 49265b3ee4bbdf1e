"""The simulated orchard, its renderer and its devices."""
