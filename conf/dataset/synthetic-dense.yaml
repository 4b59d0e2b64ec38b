# @package datasets.synthetic-dense
path: null
labels: null
