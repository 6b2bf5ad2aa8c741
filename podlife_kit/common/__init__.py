"""What any program needs: errors, units, safe writing, progress and worker processes. It knows nothing of pods."""
