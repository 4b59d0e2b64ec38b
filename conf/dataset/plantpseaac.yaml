# @package datasets.plantpseaac
path: null
labels: null
