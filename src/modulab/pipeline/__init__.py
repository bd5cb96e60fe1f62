"""What the workflow computes, what each piece depends on, and how one piece is run."""
