description: Medical abstracts as bags of words, labelled with disease categories.
domain: text
n_labels: 23
statistics:
  {rows: 13929, features: 1002, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.66314883, mean_ir: 7.86924403, mean_neg_pos: 26.735501}
files:
- name: ohsumed.arff
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/ohsumed.arff
  sha256: bf7671968db70a99a684d2d6f3a11a7dbf5e956681856eb5f008b9e9ee76fe1e
- name: ohsumed.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/ohsumed.xml
  sha256: d94524f27a1d49510e5477c5b1f67f63c780d1e84fe12a658acaa4c1acb4ee9e
citation: 'T. Joachims. Text categorization with support vector machines: learning with many relevant features,
  1998.'
