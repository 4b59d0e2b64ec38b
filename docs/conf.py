"""Sphinx's settings for `make docs`."""

from mlknn_rw import __version__

project, release = "mlknn-rw", __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "nature"
html_theme_options = {"body_max_width": "70em"}
default_role = "literal"
myst_heading_anchors = 3
autodoc_typehints = "none"  # the docstrings give types with their shapes
napoleon_use_ivar = True
napoleon_use_rtype = False
