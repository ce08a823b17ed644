"""What is kept on disk: tables, their seats and their moves."""
