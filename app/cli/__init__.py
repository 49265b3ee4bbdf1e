"""One thin command per job, over the same model code as the window."""
