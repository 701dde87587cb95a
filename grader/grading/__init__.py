"""Assignment + submission -> result: the one path that every front calls."""
