# @package datasets.water-quality
path: null
labels: null
