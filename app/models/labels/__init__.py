"""Label types, edits and file formats."""
