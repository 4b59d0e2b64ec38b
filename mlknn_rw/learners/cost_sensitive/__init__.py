"""The cost-sensitive baselines: BRWDkNN, MWBRWDNN and LW-ELM."""
