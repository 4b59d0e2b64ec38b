# The style of tables. docs/outputs.md has the keys.
{}
