# @package datasets.enron
path: null
labels: null
