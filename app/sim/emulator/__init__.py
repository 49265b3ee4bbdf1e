"""A stand-in for an AUBO ARCS controller that speaks its wire protocol, on loopback only."""
