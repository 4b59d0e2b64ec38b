# @package datasets.medical
path: null
labels: null
