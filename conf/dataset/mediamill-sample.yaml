# @package datasets.mediamill-sample
path: null
labels: null
