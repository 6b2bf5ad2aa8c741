"""What follows finding a bug: verify the fix, and count how often it happens."""
