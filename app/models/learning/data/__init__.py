"""From labelled photos to batches of training crops."""
