"""One pure function per file: a Capture in, an Outcome out. Checks know bugs and no formats."""
