"""Qt widgets: a folder per page, and one image canvas for all of them."""
