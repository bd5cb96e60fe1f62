"""One function per claim: tables in, evidence out."""
