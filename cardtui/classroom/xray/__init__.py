"""The x-ray: recording how each line of code changes a pile's nodes and pointers."""
