"""What happened to each pod, derived once from the tables and used by every check and chart."""
