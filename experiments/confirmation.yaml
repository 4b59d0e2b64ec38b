# Rule 10 of docs/studies/benchmark.md: the benchmark's best six, on datasets outside it.
defaults:
  - benchmark
  - override /dataset:
      [rcv1-s1, yahoo-science, corel16k001, eukaryotego, gnegativepseaac, mediamill-sample, delicious, tmc2007-500]
  - override /method: [blend, label_adaptive, blend_rivals, kernel_ridge, libmultilabel, extra_trees_tuned]

title: The benchmark's best six on further datasets
output: outputs/confirmation

outputs:
  advice: null
  standings_unseen: null
  standings_clean: null
  pareto: null
  ranks_by_kind: null
  win_rates: null
  cd: null
  scores: null
  label_summary: null
  per_label: null
