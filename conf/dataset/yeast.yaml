# @package datasets.yeast
path: null
labels: null
