"""Measures for research: frames and stories that pass no verdict."""
