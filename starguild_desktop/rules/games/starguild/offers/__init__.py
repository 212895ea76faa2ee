"""What the referee can declare in Starguild, each as an `Offer`."""
