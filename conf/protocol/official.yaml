splitter: official
