decimals: 3
ranks: false
arrows: true
marks: true # needs control=METHOD
booktabs: true
