"""`compare` and the pipeline behind it: with `cli`, the only code that knows every stage."""
