# @package datasets.corel5k
path: null
labels: null
