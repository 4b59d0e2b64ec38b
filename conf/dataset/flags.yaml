# @package datasets.flags
path: null
labels: null
