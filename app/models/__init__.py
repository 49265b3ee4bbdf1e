"""The model code that the window and the commands share. No Qt."""
