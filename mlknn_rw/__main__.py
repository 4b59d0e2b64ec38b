"""`python -m mlknn_rw`, the same as `mlknn-rw`."""

from mlknn_rw.cli._main import main

if __name__ == "__main__":
    raise SystemExit(main())
