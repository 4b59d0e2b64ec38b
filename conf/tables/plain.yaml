# The style of tables. docs/reference/outputs.md has the keys.
{}
