description: Photographs, labelled with the kinds of scene they show.
domain: images
n_labels: 6
statistics:
  {rows: 2407, features: 294, nominal: 0, rows_with_no_label: 0,
   cardinality: 1.07395098, mean_ir: 1.25378406, mean_neg_pos: 4.66202295}
files:
- name: scene-train.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/scene/scene-train.arff
  sha256: b53ba93bdf412de922e3960389bcee24744fa3e872ce610511fc1d750888b64d
- name: scene-test.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/scene/scene-test.arff
  sha256: ea38d20296b3ff7e220f477a3b802a9bcb2d768881fe6ee163efbc97ea527a42
- name: scene.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/scene/scene.xml
  sha256: 55d8b247b949ad5c52e5a73d8c6775ec6e5469ce9682465b45b333b68ee4bcc5
official_split:
  train: first
  train_rows: 1211
citation: M. R. Boutell, J. Luo, X. Shen, C. M. Brown. Learning multi-label scene classification. Pattern Recognition
  37(9), 2004, 1757-1771.
