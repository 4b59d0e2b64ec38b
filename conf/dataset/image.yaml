# @package datasets.image
path: null
labels: null
