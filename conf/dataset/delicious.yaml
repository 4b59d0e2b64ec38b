# @package datasets.delicious
path: null
labels: null
