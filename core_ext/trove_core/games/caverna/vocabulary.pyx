"""The enums and bounds of vocabulary.pxd, for Python."""
