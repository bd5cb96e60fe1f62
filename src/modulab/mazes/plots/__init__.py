"""One function per figure: tables in, Figure out."""
