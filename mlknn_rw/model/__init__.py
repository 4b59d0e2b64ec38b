"""A trained tagger: train, save, load and predict. docs/reference/tagger.md describes its file."""
