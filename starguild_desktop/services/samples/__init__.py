"""What the sample campaigns hold, beyond what their games put in them."""
