"""Records to polars tables: one row per revision, with duplicates merged and the capture's clock worked out."""
