"""The edge of the program: files, processes, limits, validation and the wording of errors."""
