"""The AUBO ARCS controller. All but `settings` and `shared` runs in child processes: the SDK holds the GIL."""
