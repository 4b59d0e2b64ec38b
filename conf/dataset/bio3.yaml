# @package datasets.bio3
path: null
labels: null
