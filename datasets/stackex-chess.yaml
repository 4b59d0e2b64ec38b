description: Questions about chess as word counts, labelled with tags.
domain: text
n_labels: 227
statistics:
  {rows: 1675, features: 585, nominal: 0, rows_with_no_label: 3,
   cardinality: 2.41134328, mean_ir: 85.7897952, mean_neg_pos: 337.910158}
files:
- name: stackex-chess.arff
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/stackex-chess.arff
  sha256: 20749465847aad2771740b1fc636cfa91315c6b2d4e24c33193dbf5beb39a3f6
- name: stackex-chess.xml
  url: https://raw.githubusercontent.com/mrapp-ke/Boomer/dadd7f75edf3da51becfb0f9a98e455036096248/data/stackex-chess.xml
  sha256: 4f90448fd74fdcb3e9df74e73df5c564399c5e76be76fae1a3c4003b418fd893
citation: 'F. Charte, A. J. Rivera, M. J. del Jesus, F. Herrera. QUINTA: a question tagging assistant to improve
  the answering ratio in electronic forums, 2015.'
