defaults:
  - _self_
  - dataset: null
  - method: null
  - protocol: cv10
  - backend: local
  - tables: plain
  - experiment: null

datasets: {} # filled by dataset=
methods: {} # filled by method=
data: null # your own file, or a list of files
test: null
labels: null
drop: null # columns to leave out
groups: null # a column whose equal values stay in one fold
unknown: null # what a blank label means: mask, negative or drop
kinds: null # such as {zip: category}
tag_separator: null
header: null # false if the first row is data
outside: null # results made elsewhere: a file, or a list of files

seed: 0
max_folds: null # run only the first so many, for a trial
time_limit: null # seconds for each fit and its prediction
time_outs: fail # or rank_last: the other folds are not tried, and the method ranks last on that dataset
reference: null # results to read in place of fitting: shipped, or a folder
refit: [] # methods to fit all the same; or all, or changed
reuse: [] # methods of your own whose stored results may be reused
n_jobs: -1
progress: true
output: outputs/run
store: null # OUTPUT/store
export_folds: false # write OUTPUT/folds, for another tool to run on

title: Comparison of multi-label methods
# These get tables and figures. scores.csv always holds these twelve too.
metrics:
  - f_macro
  - f_micro
  - f_example
  - average_precision
  - ranking_loss
  - hamming_loss
  - one_error
  - coverage
  - g_macro
  - g_micro
  - g_example
  - subset_accuracy
conventions: default # or mulan: how ties and 0/0 are scored
decisions: own # or by_metric: a calibrated method is cut by the rule that suits each metric
significance: 0.05
control: null # the method that paired tests set against the rest; by default every pair is tested

# For experiments; docs/reference/experiments.md explains them.
settings: {}
variants: {}
views: {}
like_for_like: {}
aside: []
outputs: {}
paper: null
slow: {}
run_slow: false
