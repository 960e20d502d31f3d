"""What each seat knows: views, samples, and steps as seen."""
