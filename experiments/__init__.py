"""Studies, and the numbers that the papers print."""
