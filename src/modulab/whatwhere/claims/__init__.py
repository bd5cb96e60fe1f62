"""The claims of Bullinaria (2002): each is a statement, a criterion and a judge of the tables."""
