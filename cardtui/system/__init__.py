"""What depends on the operating system: files, terminals and shells."""
