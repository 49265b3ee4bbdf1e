"""QThread workers: thin, over the rig and the models."""
