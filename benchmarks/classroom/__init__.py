"""Real clips, composed into classroom scenes."""
