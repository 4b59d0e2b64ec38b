# @package datasets.birds
path: null
labels: null
