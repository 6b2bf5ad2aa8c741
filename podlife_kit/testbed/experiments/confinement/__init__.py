"""What a scenario may do: only what is known to stay inside its run."""
