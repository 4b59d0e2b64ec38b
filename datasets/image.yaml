description: Photographs, labelled with the kinds of scene they show.
domain: images
n_labels: 5
statistics:
  {rows: 2000, features: 294, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.236, mean_ir: 1.19349891, mean_neg_pos: 3.1155135}
files:
- name: image-train.arff
  url: https://raw.githubusercontent.com/mrapp-ke/MLRL-Boomer/8c87eb359cce2378c0b39140a0d826c53fa521f3/data/image-train.arff
  sha256: 26bdac46f5eda9aa44adf8496787242a5a9d3cd2c5fa284d36b9d5221e0b92b6
- name: image-test.arff
  url: https://raw.githubusercontent.com/mrapp-ke/MLRL-Boomer/8c87eb359cce2378c0b39140a0d826c53fa521f3/data/image-test.arff
  sha256: 7ae850e486b4490b2fa55a06c0b67f2b5bf5406fbf9f2b80fc78acffa2066a26
- name: image.xml
  url: https://raw.githubusercontent.com/mrapp-ke/MLRL-Boomer/8c87eb359cce2378c0b39140a0d826c53fa521f3/data/image.xml
  sha256: d1feb933924093f582052b20a1c1417ebcca5ca6267c5973fdc32a2f49014afc
citation: 'M.-L. Zhang, Z.-H. Zhou. ML-KNN: a lazy learning approach to multi-label learning. Pattern Recognition
  40(7), 2007, 2038-2048.'
