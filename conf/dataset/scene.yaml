# @package datasets.scene
path: null
labels: null
