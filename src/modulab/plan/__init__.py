"""The experimental design, as plain values: which simulations each table and claim needs."""
