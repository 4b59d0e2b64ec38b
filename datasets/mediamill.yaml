description: 'Video shots, labelled with concepts: the first 5000 of 43907 rows, as in the MLRWKNN paper.'
domain: video
n_labels: 101
first_rows: 5000
files:
- name: mediamill.arff
  url: https://media.githubusercontent.com/media/mrapp-ke/Boomer-Datasets/f7e13d57a83f95c00098252641d69f78a8d0c204/mediamill.arff
  sha256: ad7e629d599ac1c80dfabe32fb9f18be28accd8e902515a461497bc48760a72b
- name: mediamill.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer-Datasets/f7e13d57a83f95c00098252641d69f78a8d0c204/mediamill.xml
  sha256: 960991532485541a885868c269bf454a6ecdcea3f821ad29ae516eaa5a1bd43b
citation: C. G. M. Snoek, M. Worring, J. C. van Gemert, J.-M. Geusebroek, A. W. M. Smeulders. The challenge problem
  for automated detection of 101 semantic concepts in multimedia. ACM Multimedia 2006, 421-430.
