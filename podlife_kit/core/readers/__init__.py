"""Bytes to records. Readers know formats and no bugs."""
