"""What every part of the library uses: validation, scaling, compiling and the fold's cache."""
