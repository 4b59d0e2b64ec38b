_target_: mlknn_rw.LWELM
_label_: LW-ELM
n_hidden: 350
C: 200.0
weighting: sqrt
scale: range
random_state: from_fold
