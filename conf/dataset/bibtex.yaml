# @package datasets.bibtex
path: null
labels: null
