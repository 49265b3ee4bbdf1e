"""From pixels to tracked fruit: detect, measure, track, predict rest."""
