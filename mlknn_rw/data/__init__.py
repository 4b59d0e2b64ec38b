"""Datasets, file readers and the encoder. Import them from `mlknn_rw`.

`_read.py` follows a file's whole path:

    readers/      file → Table, the columns as their owner saved them
    labels/       Table → the labels
    _features.py  the other columns → Features, each of a kind that columns/ tells and reads
    _encoding.py  Features → numbers, by what was learnt from some of the rows
"""
