"""The language server: diagnostics, completion, hover and go to definition, for any editor."""
