"""The claims of Bullinaria (2002), one function each: tables in, evidence out."""
