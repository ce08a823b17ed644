"""Cards, card sets, the random generator, the kernel decorators, files and errors."""
