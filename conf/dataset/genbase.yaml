# @package datasets.genbase
path: null
labels: null
