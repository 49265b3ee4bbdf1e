"""Stands in for the unrelated package that is called pyzed on the package index: one module, no `sl`."""
