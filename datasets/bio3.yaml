description: Used by the CS-MLAkNN paper. No public copy is known.
n_labels: 8
