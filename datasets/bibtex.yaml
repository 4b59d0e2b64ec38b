description: BibTeX entries as bags of words, labelled with tags.
domain: text
n_labels: 159
statistics:
  {rows: 7395, features: 1836, nominal: 1836, rows_with_no_label: 0,
   cardinality: 2.40189317, mean_ir: 12.4982592, mean_neg_pos: 87.6992578}
files:
- name: bibtex.arff
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/bibtex/bibtex.arff
  sha256: a282a6d1fb3cdaf39bde3f81cd4e6079850a7a538a6bc44f8b4ed95dfe1e5014
- name: bibtex.xml
  url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/bibtex/bibtex.xml
  sha256: 08fe20013c1e75dcf1888c185f5187c95e76495b8518ce289b4d3afce38d1232
official_split:
  files:
  - name: bibtex-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/bibtex/bibtex-train.arff
    sha256: 8dcc9de6e0b2cebaec8c1f4fac78431adeeb73cfd3ab879b530a66d366e59174
  - name: bibtex-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/bibtex/bibtex-test.arff
    sha256: 9b03329cde64d3f994bdf7fbbac3f3b10fe185c311cb9ae725475f59c7f3f922
citation: I. Katakis, G. Tsoumakas, I. Vlahavas. Multilabel text classification for automated tag suggestion.
  ECML/PKDD 2008 Discovery Challenge.
