"""What the referee can declare in Starpunk, each as an `Offer`."""
