_target_: mlknn_rw.LabelFrequency
_label_: Label frequency
