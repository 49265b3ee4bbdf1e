"""One module for each label file format."""
