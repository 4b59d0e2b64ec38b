# @package datasets.mediamill-reduced
path: null
labels: null
