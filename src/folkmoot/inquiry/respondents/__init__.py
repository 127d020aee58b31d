"""What interviews and surveys share: whom one may ask, when, and what is on their minds."""
