decimals: 3
ranks: false
arrows: true
marks: true # needs control=METHOD
booktabs: true
page_width: 452 # the article class with two columns, on A4
