# @package datasets.tmc2007-500
path: null
labels: null
