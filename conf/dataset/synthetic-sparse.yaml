# @package datasets.synthetic-sparse
path: null
labels: null
