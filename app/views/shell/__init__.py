"""The window round the pages: rail, top bar, Stop key and language."""
