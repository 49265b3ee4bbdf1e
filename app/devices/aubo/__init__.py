"""The AUBO ARCS controller. Its SDK holds the GIL, so it is only ever used in child processes."""
