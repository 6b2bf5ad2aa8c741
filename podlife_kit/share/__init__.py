"""What is made for other people: redacted captures, reports, comparisons and batches."""
