"""`cosim conform`: drives a solver through the protocol and says what is wrong with it."""
