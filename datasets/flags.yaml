description: National flags, labelled with their colours.
domain: images
n_labels: 7
statistics:
  {rows: 194, features: 19, nominal: 9, rows_with_no_label: 0,
   cardinality: 3.39175258, mean_ir: 2.2547086, mean_neg_pos: 1.85891156}
files:
- name: flags.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/flags/flags.arff
  sha256: d3ed8b5683f1b27e68069aad2c29388bb57d4caa5041b559e646cc3854a0cd1e
- name: flags.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/flags/flags.xml
  sha256: 7c9ed21a91b716b91f811323e20ee5a260ea2da62a5edcfeb1b91ec855a48f17
official_split:
  files:
  - name: flags-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/flags/flags-train.arff
    sha256: 1861cdab7f8baf1aef6fb6198f304465ddfd99b7f9a435337c604119522df3c5
  - name: flags-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/flags/flags-test.arff
    sha256: 09f6136fae47dcc2f0f491efd6401a11072cbfb0bfbb2666c63b35bb06aeeb16
citation: E. C. Goncalves, A. Plastino, A. A. Freitas. A genetic algorithm for optimizing the label ordering in
  multi-label classifier chains. ICTAI 2013, 469-476.
