# @package datasets.digit-segments
path: null
labels: null
