# @package datasets.synthetic-mixed
path: null
labels: null
