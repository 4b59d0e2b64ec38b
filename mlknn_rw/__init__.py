"""Multi-label learners for scikit-learn, and a harness to compare them."""

import time

import lazy_loader

__version__ = "0.2.0"
_IMPORTED_AT = time.time()  # a file changed after this may differ from the code in memory

# __init__.pyi lists the exports. They load on first use, so that `mlknn-rw --help` does not wait for numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
