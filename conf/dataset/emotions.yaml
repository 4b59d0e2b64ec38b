# @package datasets.emotions
path: null
labels: null
