# @package datasets.cal500
path: null
labels: null
