"""CS-MLAkNN."""
