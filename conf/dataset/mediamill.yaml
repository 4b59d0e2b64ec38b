# @package datasets.mediamill
path: null
labels: null
