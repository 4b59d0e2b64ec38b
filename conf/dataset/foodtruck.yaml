# @package datasets.foodtruck
path: null
labels: null
