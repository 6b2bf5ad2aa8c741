"""The built-in checks: one file or folder for each, written as a plugin would be. docs/checks.md has the rules."""
